/** Scans, the review queue, officers' rulings, and the tracing and undoing of poison. */
@NullMarked
package dev.memwarden.engine.threats;

import org.jspecify.annotations.NullMarked;
