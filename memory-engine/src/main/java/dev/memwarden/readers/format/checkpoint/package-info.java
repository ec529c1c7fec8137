/** What LangGraph's checkpoints hold, for both reading and erasing. */
@NullMarked
package dev.memwarden.readers.format.checkpoint;

import org.jspecify.annotations.NullMarked;
