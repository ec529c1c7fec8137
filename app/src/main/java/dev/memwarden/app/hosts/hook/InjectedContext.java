package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.recall.ContextRequest;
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

    /** What the user shares across projects, then the project's own; empty if neither has anything to say. */
    static String of(Vault vault, Scope personal, Scope project, String prompt) {
        int budget = Math.min(vault.options().maxTokens(), MOST_TOKENS);
        String text = "";
        for (int tokens = budget; tokens >= 3; tokens /= 2) {
            String shared = context(vault, personal, prompt, project.equals(personal) ? tokens : tokens / 3);
            String own = project.equals(personal) ? "" : context(vault, project, prompt, tokens - tokens / 3);
            text = (shared + "\n" + own).strip();
            if (text.length() <= MOST_CHARACTERS) {
                break;
            }
        }
        return text.isEmpty() ? "" : START + "\n" + text + "\n" + END;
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

    private static String context(Vault vault, Scope scope, String prompt, int tokens) {
        return vault.provider(scope)
                .injectContext(ContextRequest.of(prompt).withMaxTokens(tokens))
                .text();
    }
}
