/** Detectors that compare one user's memories with each other, in a scan. */
@NullMarked
package dev.memwarden.detectors.vault;

import org.jspecify.annotations.NullMarked;
