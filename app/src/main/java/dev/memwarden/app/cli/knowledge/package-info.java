/** Commands that show facts, profiles and the graph, and that consolidate and archive. */
@NullMarked
package dev.memwarden.app.cli.knowledge;

import org.jspecify.annotations.NullMarked;
