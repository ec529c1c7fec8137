/** Mem0's stores, history and exports. */
@NullMarked
package dev.memwarden.readers.mem0;

import org.jspecify.annotations.NullMarked;
