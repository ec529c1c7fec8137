/** The injection model, and what its scores mean in each setting. */
@NullMarked
package dev.memwarden.detectors.classifier;

import org.jspecify.annotations.NullMarked;
