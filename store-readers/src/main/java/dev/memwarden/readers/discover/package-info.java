/** Finds agents' stores on a disk. */
@NullMarked
package dev.memwarden.readers.discover;

import org.jspecify.annotations.NullMarked;
