/** Reads files as people really save them: encodings, JSON, CSV, workbooks, dates, archives and their limits. */
@NullMarked
package dev.memwarden.readers.input;

import org.jspecify.annotations.NullMarked;
