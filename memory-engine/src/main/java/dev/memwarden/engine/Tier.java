package dev.memwarden.engine;

/** The four tiers of memory. */
public enum Tier {
    /** Core blocks, the buffer's summary and checkpoints. Stays with its agent or session. */
    WORKING,
    /** What happened: turns, tool calls and episodes. */
    EPISODIC,
    /** What is known: facts, summaries and insights. */
    SEMANTIC,
    /** How things are done: skills, tool schemas and examples. */
    PROCEDURAL
}
