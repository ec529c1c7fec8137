/** Trains the injection classifier, and measures the poisoning detectors. */
@NullMarked
package dev.memwarden.benchmarks.poisoning;

import org.jspecify.annotations.NullMarked;
