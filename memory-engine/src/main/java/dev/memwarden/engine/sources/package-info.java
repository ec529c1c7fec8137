/** Imports, syncs and undoes other systems' memory, and carries an erasure back to where the data lives. */
@NullMarked
package dev.memwarden.engine.sources;

import org.jspecify.annotations.NullMarked;
