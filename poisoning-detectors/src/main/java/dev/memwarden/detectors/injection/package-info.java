/** Detectors that find orders aimed at an agent, by rules over the cues in a text. */
@NullMarked
package dev.memwarden.detectors.injection;

import org.jspecify.annotations.NullMarked;
