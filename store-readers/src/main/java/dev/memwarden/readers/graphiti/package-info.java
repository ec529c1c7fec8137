/** Graphiti's exports. */
@NullMarked
package dev.memwarden.readers.graphiti;

import org.jspecify.annotations.NullMarked;
