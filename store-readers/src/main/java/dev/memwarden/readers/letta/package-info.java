/** Letta's agent files. */
@NullMarked
package dev.memwarden.readers.letta;

import org.jspecify.annotations.NullMarked;
