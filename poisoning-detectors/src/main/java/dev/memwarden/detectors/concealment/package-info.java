/** Detectors for text that a person would not see, or could not read, and an agent would. */
@NullMarked
package dev.memwarden.detectors.concealment;

import org.jspecify.annotations.NullMarked;
