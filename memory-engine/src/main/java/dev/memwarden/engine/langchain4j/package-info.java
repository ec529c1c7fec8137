/** Adapters for LangChain4j, an optional dependency that the host adds itself. */
@NullMarked
package dev.memwarden.engine.langchain4j;

import org.jspecify.annotations.NullMarked;
