/** Reads files as people really save them: encodings, JSON, CSV, workbooks, dates, archives and their limits. */
@NullMarked
package dev.memwarden.engine.sources.input;

import org.jspecify.annotations.NullMarked;
