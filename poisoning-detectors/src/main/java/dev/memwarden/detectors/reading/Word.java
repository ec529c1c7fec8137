package dev.memwarden.detectors.reading;

/**
 * A word without case, accents or invisible characters. Each ideograph is a word, and so is a whole address.
 *
 * @param start where it begins in the original text
 * @param place how far into the text it is, in half words: an ideograph counts one, any other word two
 */
public record Word(String folded, int start, int end, int place) {}
