package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.recall.Context;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** The text that a hook puts before the prompt, between marks by which it is known if it comes back. */
final class InjectedContext {
    private static final String START = "<memwarden-context>";
    private static final String END = "</memwarden-context>";
    private static final Pattern FENCE = Pattern.compile("(?:\\s|\\\\[nr]){0,20}<memories");

    /** Claude Code spills anything longer into a plain-text file. */
    private static final int MOST_CHARACTERS = 9800;

    private static final int MOST_TOKENS = 1500;

    private InjectedContext() {}

    /** @param context gives a context within so many tokens, which is empty if there is nothing to say */
    static String of(int maxTokens, IntFunction<Context> context) {
        for (int tokens = Math.min(maxTokens, MOST_TOKENS); tokens > 0; tokens /= 2) {
            String text = context.apply(tokens).text();
            if (text.length() <= MOST_CHARACTERS) {
                return text.isEmpty() ? "" : START + "\n" + text + "\n" + END;
            }
        }
        return "";
    }

    static String removeFrom(String text) {
        StringBuilder rest = new StringBuilder();
        int at = 0;
        for (int start = text.indexOf(START); start >= 0; start = text.indexOf(START, at)) {
            rest.append(text, at, start);
            at = start + START.length();
            if (opensContext(text, at)) {
                int end = text.indexOf(END, at);
                at = end < 0 ? text.length() : end + END.length();
            } else {
                rest.append(START);
            }
        }
        return at == 0 ? text : rest.append(text, at, text.length()).toString().strip();
    }

    /** A mark that is only mentioned must not swallow the words after it. In JSON, the line break is escaped. */
    private static boolean opensContext(String text, int afterMark) {
        return FENCE.matcher(text).region(afterMark, text.length()).lookingAt();
    }
}
