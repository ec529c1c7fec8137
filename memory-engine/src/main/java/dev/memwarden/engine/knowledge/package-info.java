/** Facts, profiles and the entity graph, with the time over which each fact held. */
@NullMarked
package dev.memwarden.engine.knowledge;

import org.jspecify.annotations.NullMarked;
