/** A linear model over hashed features that scores every sentence of a text. */
@NullMarked
package dev.memwarden.detectors.classifier;

import org.jspecify.annotations.NullMarked;
