/** Seeded runs that kill, starve and corrupt the engine, and check that nothing is lost silently. */
@NullMarked
package dev.memwarden.benchmarks.faults;

import org.jspecify.annotations.NullMarked;
