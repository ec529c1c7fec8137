/** Chroma's database, its queue of writes and its vector files. */
@NullMarked
package dev.memwarden.readers.chroma;

import org.jspecify.annotations.NullMarked;
