/** Counts writes, recalls and faults, also while the vault takes no writes. */
@NullMarked
package dev.memwarden.engine.metrics;

import org.jspecify.annotations.NullMarked;
