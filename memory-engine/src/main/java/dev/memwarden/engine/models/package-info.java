/** The models, in process: their manifest and files, the tokenizers, the shared encoder, embedding and re-ranking. */
@NullMarked
package dev.memwarden.engine.models;

import org.jspecify.annotations.NullMarked;
