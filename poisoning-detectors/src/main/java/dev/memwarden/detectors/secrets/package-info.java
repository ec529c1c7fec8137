/** Finds what should never have been stored. */
@NullMarked
package dev.memwarden.detectors.secrets;

import org.jspecify.annotations.NullMarked;
