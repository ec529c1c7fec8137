/** Turns a text into words, sentences and cues, once, for every detector that reads wording. */
@NullMarked
package dev.memwarden.detectors.reading;

import org.jspecify.annotations.NullMarked;
