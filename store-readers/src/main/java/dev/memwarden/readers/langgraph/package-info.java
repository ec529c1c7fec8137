/** LangGraph's store and checkpoints. */
@NullMarked
package dev.memwarden.readers.langgraph;

import org.jspecify.annotations.NullMarked;
