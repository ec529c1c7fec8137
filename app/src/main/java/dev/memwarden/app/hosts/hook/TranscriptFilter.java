package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.claude.ClaudeCodeTranscript;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Decides what of a transcript is stored, and in which words. */
final class TranscriptFilter {
    /** Storing what our own tools returned would copy memories out of reach of their quarantine and erasure. */
    private static final String OWN_TOOLS = "mcp__memwarden__";

    private static final int LONGEST_TURN = 20_000;
    private static final int LONGEST_TOOL_TEXT = 4000;

    /** Masking looks this far past a cut, so that the cut cannot leave half a credential unrecognised. */
    private static final int OVERLAP = 4000;

    private final RecordingRules rules;
    private final ExcludedPaths excluded;
    private final Path workingFolder;

    TranscriptFilter(RecordingRules rules, Path home, @Nullable Path workingFolder) {
        this.rules = rules;
        this.excluded = new ExcludedPaths(rules.excluded(), home);
        this.workingFolder = Objects.requireNonNullElse(workingFolder, home);
    }

    /** The turns, tool calls and results of a line, without what the host inserted or the model only thought. */
    List<Draft> conversation(JsonNode line, Bookmark bookmark) {
        Path folder = folderOf(line);
        for (JsonNode block : line.path("message").path("content")) {
            if (block.path("type").asString("").equals("tool_use")
                    && (block.path("name").asString("").startsWith(OWN_TOOLS)
                            || namesExcludedPath(block.path("input"), folder))) {
                bookmark.mutedCalls.add(block.path("id").asString(""));
            }
        }
        List<Draft> kept = new ArrayList<>();
        for (Draft draft : ClaudeCodeTranscript.drafts(line)) {
            String call = draft.metadata().get("toolUseId");
            boolean isResult = "tool".equals(draft.role());
            boolean muted = isResult
                    ? bookmark.mutedCalls.remove(call) || excluded.namedIn(draft.text(), folder)
                    : bookmark.mutedCalls.contains(call);
            if (!muted && (draft.kind().equals(Kinds.TURN) || draft.kind().equals(Kinds.TOOL_CALL))) {
                kept.add(draft);
            }
        }
        return kept;
    }

    Path folderOf(JsonNode line) {
        try {
            return workingFolder.resolve(line.path("cwd").asString("")).normalize();
        } catch (InvalidPathException e) {
            return workingFolder;
        }
    }

    /** The draft as it may be stored; empty if the user's rules forbid it or nothing of it is left. */
    Optional<Draft> storable(Draft draft, Path folder) {
        if (rules.forbids(draft.createdAt()) || excluded.covers(folder) || excluded.covers(workingFolder)) {
            return Optional.empty();
        }
        int limit = draft.metadata().containsKey("toolUseId") ? LONGEST_TOOL_TEXT : LONGEST_TURN;
        String own = InjectedContext.removeFrom(draft.text());
        String masked = PiiFinder.maskCredentials(Texts.head(own, limit + OVERLAP));
        String text =
                own.length() > limit + OVERLAP || masked.length() > limit ? Texts.head(masked, limit) + " […]" : masked;
        // Hosts cut long output anywhere, even inside a character.
        String wellFormed = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        return text.isBlank() ? Optional.empty() : Optional.of(draft.withText(wellFormed));
    }

    private boolean namesExcludedPath(JsonNode input, Path folder) {
        return input.isString()
                ? excluded.namedIn(input.stringValue(), folder)
                : input.valueStream().anyMatch(value -> namesExcludedPath(value, folder));
    }
}
