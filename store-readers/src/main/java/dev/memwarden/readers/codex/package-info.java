/** Codex CLI's files. */
@NullMarked
package dev.memwarden.readers.codex;

import org.jspecify.annotations.NullMarked;
