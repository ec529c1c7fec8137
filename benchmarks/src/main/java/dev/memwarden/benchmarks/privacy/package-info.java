/** Measures the personal-data finder, and builds its word list. */
@NullMarked
package dev.memwarden.benchmarks.privacy;

import org.jspecify.annotations.NullMarked;
