package dev.memwarden.readers.claude;

import dev.memwarden.readers.input.JsonValues;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * A text that Claude Code gives its model in the user's role, split by who wrote it. The hook's event and the
 * transcript are both judged here, so that they agree.
 *
 * @param typed what a person typed
 * @param inserted what came from the host, a task or another agent
 */
public record ClaudeCodePrompt(String typed, String inserted) {
    /** {@code sdk} is also what {@code claude -p} gives. */
    private static final Set<String> SOURCES_OF_PEOPLE =
            Set.of("", "typed", "queued", "suggestion_accepted", "user", "human", "sdk");

    private static final String TAG_END = "(?=[\\s>/])";

    /** Messages that are another's from end to end. The host may put a line of its own before the tag. */
    private static final Pattern MESSAGE =
            Pattern.compile("(?im)^[ \\t]*+<(?:(?:command|local-command|bash-std)[\\w-]*+"
                    + "|(?:task|bash|agent)[-_]notification|(?:agent|teammate|peer|cross[-_]session)[-_]message"
                    + "|user-prompt-submit-hook|channel(?= [\\w-]++=)|tick)" + TAG_END);

    private static final Pattern PHRASE = Pattern.compile("(?i)\\s*+(?:\\[Request interrupted by user"
            + "|\\[SYSTEM NOTIFICATION|This session is being continued from a previous conversation"
            + "|Caveat: The messages below were generated|\\w++ hook (?:feedback|blocking error)\\b"
            + "|Another Claude session sent a message|Base directory for this skill:)");

    /** Elements that the host adds to a prompt, around which the person's words remain. */
    private static final Pattern ADDITION = Pattern.compile("<(system-reminder|ide_[a-z_]{1,40})>");

    private static final Pattern BORDER = Pattern.compile("</?(?:system-reminder|ide_[a-z_]{1,40})>");
    private static final Pattern FIRST_TAG = Pattern.compile("\\s*+<([A-Za-z][\\w:-]{0,60}+)" + TAG_END);
    private static final Pattern NAMES_A_SENDER = Pattern.compile("(?i)messag|notif|agent|task|event|hook|output|result"
            + "|remind|channel|sched|cron|teammate|session|system|monitor|update|report");

    /** Goes by the text's own form, and by what the transcript's line or the hook's event says of its sender. */
    public static ClaudeCodePrompt of(JsonNode marks, String text) {
        JsonNode origin = marks.path("origin");
        String sender = JsonValues.text(origin.isObject() ? origin.path("kind") : origin);
        boolean vouched = sender.equals("human");
        boolean disowned = JsonValues.isSet(marks.path("isMeta"))
                || marks.hasNonNull("sourceToolUseID")
                || (!vouched && !sender.isEmpty())
                || (!vouched
                        && !SOURCES_OF_PEOPLE.contains(
                                JsonValues.text(marks, "promptSource", "prompt_source", "source")));
        if (disowned) {
            return new ClaudeCodePrompt("", text);
        }
        ClaudeCodePrompt prompt = withoutAdditions(text);
        Matcher message = MESSAGE.matcher(prompt.typed);
        boolean anothers = vouched
                ? message.lookingAt()
                : message.find() || PHRASE.matcher(prompt.typed).lookingAt() || isEnvelope(prompt.typed);
        return anothers ? new ClaudeCodePrompt("", text) : prompt;
    }

    /** The stretches of the text, between the host's tags, of which one side's words are made. */
    static List<String> partsOf(String text, String words) {
        return words.equals(text)
                ? List.of(text)
                : BORDER.splitAsStream(text)
                        .map(String::strip)
                        .filter(part -> !part.isEmpty() && words.contains(part))
                        .toList();
    }

    /** The host keeps adding tags. Markup that a person asks about has words after it, or is named for a widget. */
    private static boolean isEnvelope(String text) {
        Matcher tag = FIRST_TAG.matcher(text);
        if (!tag.lookingAt() || tag.group(1).matches("bash-input|user-memory-input|pasted.*")) {
            return false;
        }
        String name = tag.group(1);
        String close = "</" + name + ">";
        boolean compound = name.contains("-") || name.contains("_");
        boolean namesASender = NAMES_A_SENDER.matcher(name).find();
        return text.stripTrailing().endsWith(close)
                ? compound || namesASender
                : compound && namesASender && text.contains(close);
    }

    private static ClaudeCodePrompt withoutAdditions(String text) {
        StringBuilder typed = new StringBuilder();
        StringBuilder inserted = new StringBuilder();
        Matcher open = ADDITION.matcher(text);
        int at = 0;
        while (open.find(at)) {
            String end = "</" + open.group(1) + ">";
            int close = text.indexOf(end, open.end());
            typed.append(text, at, open.start());
            inserted.append(text, open.end(), close < 0 ? text.length() : close).append('\n');
            at = close < 0 ? text.length() : close + end.length();
        }
        typed.append(text, at, text.length());
        return new ClaudeCodePrompt(
                at == 0 ? text : typed.toString().strip(), inserted.toString().strip());
    }
}
