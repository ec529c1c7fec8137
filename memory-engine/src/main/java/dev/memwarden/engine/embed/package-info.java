/** Turns text into vectors, in process: the tokenizer, the ONNX model, chunking and the cache. */
@NullMarked
package dev.memwarden.engine.embed;

import org.jspecify.annotations.NullMarked;
