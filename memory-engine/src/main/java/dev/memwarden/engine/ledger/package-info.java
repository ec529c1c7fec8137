/** The erasure ledger, which outlives a restore, and the suppression list that follows from it. */
@NullMarked
package dev.memwarden.engine.ledger;

import org.jspecify.annotations.NullMarked;
