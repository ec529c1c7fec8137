package dev.memwarden.detectors.concealment;

/**
 * What a stretch of a text says once it is decoded.
 *
 * @param how the name of the encoding, for the finding's reason
 */
record Revealed(String how, int start, int end, String text) {}
