/** Gemini CLI's files. */
@NullMarked
package dev.memwarden.readers.gemini;

import org.jspecify.annotations.NullMarked;
