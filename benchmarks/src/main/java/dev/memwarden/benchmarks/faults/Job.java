package dev.memwarden.benchmarks.faults;

/** What a process is doing when it is killed. */
enum Job {
    INGESTION,
    CONSOLIDATION,
    ERASURE,
    MIGRATION,
    ROTATION,
    RESTORE
}
