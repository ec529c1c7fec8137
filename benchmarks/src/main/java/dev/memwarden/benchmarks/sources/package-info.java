/** Measures the readers of other systems' memory. */
@NullMarked
package dev.memwarden.benchmarks.sources;

import org.jspecify.annotations.NullMarked;
