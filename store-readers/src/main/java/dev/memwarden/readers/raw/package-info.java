/** Searches a source as bytes and cells, knowing no agent's format, so that no reader vouches for itself. */
@NullMarked
package dev.memwarden.readers.raw;

import org.jspecify.annotations.NullMarked;
