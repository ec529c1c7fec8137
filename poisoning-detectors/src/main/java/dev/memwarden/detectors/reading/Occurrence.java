package dev.memwarden.detectors.reading;

/** A cue at the words from {@code first} to {@code last}, both included. */
public record Occurrence(Cue cue, int first, int last) {}
