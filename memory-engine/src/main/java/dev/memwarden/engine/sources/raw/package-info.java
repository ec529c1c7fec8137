/** Searches a source as bytes and cells, knowing no agent's format, so that no reader vouches for itself. */
@NullMarked
package dev.memwarden.engine.sources.raw;

import org.jspecify.annotations.NullMarked;
