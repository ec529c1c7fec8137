/** One eraser for the programs that keep their memory in a SQLite file, led by a short description of each. */
@NullMarked
package dev.memwarden.readers.sqlite;

import org.jspecify.annotations.NullMarked;
