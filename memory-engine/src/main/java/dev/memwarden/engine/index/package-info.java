/** Vectors and keyword terms, kept in step with the memories. */
@NullMarked
package dev.memwarden.engine.index;

import org.jspecify.annotations.NullMarked;
