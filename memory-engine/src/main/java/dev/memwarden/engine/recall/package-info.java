/** The one read path for agents: the indexes, ranking, the context assembler and the log of what was served. */
@NullMarked
package dev.memwarden.engine.recall;

import org.jspecify.annotations.NullMarked;
