/** Turns text into vectors, in process: the tokenizer, the ONNX model, chunking and the cache. */
@NullMarked
package dev.memwarden.engine.models;

import org.jspecify.annotations.NullMarked;
