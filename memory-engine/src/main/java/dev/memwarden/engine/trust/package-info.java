/** Finds poisoned memory, scores trust, quarantines, and undoes the damage. */
@NullMarked
package dev.memwarden.engine.trust;

import org.jspecify.annotations.NullMarked;
