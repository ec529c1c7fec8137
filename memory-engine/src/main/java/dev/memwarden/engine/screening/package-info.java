/** Judges each write, and keeps trust and quarantine in step with the evidence. */
@NullMarked
package dev.memwarden.engine.screening;

import org.jspecify.annotations.NullMarked;
