/** The officer's view of memory: every scope and status, with lineage, history and edits. */
@NullMarked
package dev.memwarden.engine.browse;

import org.jspecify.annotations.NullMarked;
