/** Measures the personal-data finder and the erasure, and builds the finder's word list. */
@NullMarked
package dev.memwarden.benchmarks.privacy;

import org.jspecify.annotations.NullMarked;
