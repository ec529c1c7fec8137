package dev.memwarden.engine;

import java.util.Set;

/** The kinds of memory that the engine writes. A kind is a lower-case word, and hosts may add their own. */
public final class Kinds {
    public static final String TURN = "turn";
    public static final String TOOL_CALL = "tool_call";
    public static final String EPISODE = "episode";
    public static final String NOTE = "note";
    public static final String FACT = "fact";
    public static final String SUMMARY = "summary";
    public static final String INSIGHT = "insight";
    public static final String BLOCK = "block";
    public static final String CHECKPOINT = "checkpoint";
    public static final String SKILL = "skill";
    public static final String TOOL = "tool";
    public static final String EXAMPLE = "example";

    /** Text from a place in a source that no reader knows. */
    public static final String UNKNOWN_TEXT = "unknown_text";

    /** These, and the kinds that the graph tools, the LangChain4j adapters and the store readers write. */
    public static final Set<String> BUILT_IN = Set.of(
            TURN,
            TOOL_CALL,
            EPISODE,
            NOTE,
            FACT,
            SUMMARY,
            INSIGHT,
            BLOCK,
            CHECKPOINT,
            SKILL,
            TOOL,
            EXAMPLE,
            UNKNOWN_TEXT,
            "entity",
            "observation",
            "relation",
            "instructions",
            "attachment",
            "thought",
            "notice");

    private Kinds() {}
}
