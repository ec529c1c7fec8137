package dev.memwarden.engine.sources;

/**
 * One run over one file or database.
 *
 * @param source its id in the vault
 * @param number the run's, which is higher than that of any earlier one
 */
record PartRun(String source, long number, ImportTally tally) {}
