package dev.memwarden.app.hosts.hook;

import dev.memwarden.app.hosts.LineReader;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.claude.ClaudeCodePrompt;
import dev.memwarden.readers.claude.ClaudeCodeTranscript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Records one transcript from its bookmark on. The bookmark moves only after the turns are stored, and a turn that is
 * read twice is a duplicate by its id, so a missed or killed call loses nothing and doubles nothing.
 */
final class TranscriptRecorder {
    private static final int LONGEST_LINE = 32 * 1024 * 1024;
    private static final int BATCH = 16;

    private record Queued(Draft turn, Path folder) {}

    private final Vault vault;
    private final Scope personal;
    private final Scope project;
    private final TranscriptFilter filter;
    private final String name;
    private final Bookmark bookmark;
    private final List<Draft> unsaved = new ArrayList<>();
    private final Map<String, String> unsavedMarks = new HashMap<>();
    private final IdentityHashMap<Draft, String> heardPrompts = new IdentityHashMap<>();

    /** Prompts that wait in the host's queue, by digest. Nearly all are repeated a line or two later, with an id. */
    private final Map<String, Queued> queue = new LinkedHashMap<>();

    private String saved;
    private int quarantined;

    /** @param name the transcript's path or, where an event names none, its session */
    TranscriptRecorder(Vault vault, Scope personal, Scope project, TranscriptFilter filter, String name) {
        this.vault = vault;
        this.personal = personal;
        this.project = project;
        this.filter = filter;
        this.name = name;
        saved = vault.hosts().bookmark(personal, name).orElse("{}");
        bookmark = Bookmark.parse(saved);
    }

    /** Whether an earlier event recorded this transcript in this project. */
    boolean isKnown() {
        return bookmark.project.equals(vault.hosts().digest(project.app()));
    }

    /** How many of the turns stored were quarantined. */
    int quarantined() {
        return quarantined;
    }

    /** Reads on to the end or the deadline, and tells whether it got to the end. The last few turns wait for {@link #save}. */
    boolean read(Path transcript, Instant deadline) throws IOException {
        if (!Files.exists(transcript)) {
            return true;
        }
        if (Files.size(transcript) < bookmark.offset) {
            bookmark.offset = 0;
        }
        try (InputStream in = Files.newInputStream(transcript)) {
            in.skipNBytes(bookmark.offset);
            LineReader lines = new LineReader(in, LONGEST_LINE);
            for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
                if (unsaved.size() >= (queue.isEmpty() ? BATCH : 8 * BATCH)) {
                    hearQueue();
                    save();
                    if (Instant.now().isAfter(deadline)) {
                        return false;
                    }
                }
                // A last line that is no JSON yet is still being written.
                if (take(line) || line.ended()) {
                    bookmark.offset += line.length() + (line.ended() ? 1 : 0);
                }
            }
        }
        hearQueue();
        return true;
    }

    /**
     * Takes a turn that an event tells of, since the transcript may lag. If it looks like one that was just recorded,
     * it is left to the transcript, where it has an id.
     */
    void hear(String role, String text) {
        Draft turn = Draft.turn(role, text)
                .withCreatedAt(vault.options().clock().instant())
                .withScope(project);
        String digest = digest(turn);
        boolean repeated = !bookmark.ahead.isEmpty()
                && bookmark.ahead.get(bookmark.ahead.size() - 1).equals(digest);
        if (!text.isBlank() && !repeated && !bookmark.recent.contains(digest)) {
            takeAhead(turn, digest, filter.folderOf(Json.object()));
        }
    }

    /** Gemini CLI passes another hook's words off as a prompt, and says so only once they are answered. */
    void disownPromptsAfter(String typed) {
        int own = typed.isBlank() ? -1 : bookmark.ahead.lastIndexOf(digest(Draft.turn("user", typed)));
        if (own >= 0) {
            bookmark.ahead.stream()
                    .skip(own + 1L)
                    .map(bookmark.heard::remove)
                    .filter(Objects::nonNull)
                    .forEach(vault.provider(project)::delete);
        }
    }

    /** No line has repeated these yet, and perhaps none will. */
    private void hearQueue() {
        queue.forEach((digest, queued) -> {
            if (!bookmark.ahead.contains(digest)) {
                takeAhead(queued.turn, digest, queued.folder);
            }
            bookmark.recent.add(digest);
        });
        queue.clear();
    }

    private void takeAhead(Draft turn, String digest, Path folder) {
        bookmark.ahead.add(digest);
        // The same id if the event is handled again because its bookmark was never saved.
        String id = vault.hosts().digest(String.join("\n", name, saved, digest));
        filter.storable(turn.withSourceId(id), folder).ifPresent(draft -> {
            unsaved.add(draft);
            if (draft.origin() == Origin.USER) {
                heardPrompts.put(draft, digest);
            }
        });
    }

    /** Stores what was read and heard, and then the bookmark. */
    void save() {
        Map<String, List<Draft>> bySession = unsaved.stream()
                .collect(Collectors.groupingBy(
                        draft -> draft.scope().session(), LinkedHashMap::new, Collectors.toList()));
        bySession.forEach((session, drafts) -> {
            List<WriteResult> results = vault.provider(
                            session.equals(Scope.DEFAULT) ? project : project.withSession(session))
                    .rememberAll(drafts);
            for (int at = 0; at < results.size(); at++) {
                afterWrite(results.get(at), heardPrompts.remove(drafts.get(at)));
            }
        });
        unsaved.clear();
        bookmark.project = vault.hosts().digest(project.app());
        String state = bookmark.format();
        if (!state.equals(saved)) {
            unsavedMarks.put(name, state);
            vault.hosts().saveBookmarks(personal, unsavedMarks);
            unsavedMarks.clear();
            saved = state;
        }
    }

    private boolean take(LineReader.Line line) {
        try {
            JsonNode json = Json.mapper().readTree(line.bytes());
            List<Draft> drafts = filter.conversation(json, bookmark);
            if (!drafts.isEmpty() && isNews(drafts)) {
                drafts.forEach(
                        draft -> filter.storable(draft, filter.folderOf(json)).ifPresent(unsaved::add));
            }
            if (drafts.isEmpty() && json.path("type").asString("").matches("user|attachment")) {
                disown(json);
            }
            followQueue(json);
            return !json.isMissingNode();
        } catch (JacksonException | VaultException unreadable) {
            return false;
        }
    }

    /** What is taken from the queue to be sent gets a line of its own, which says who sent it. A command is no turn. */
    private void followQueue(JsonNode line) {
        String operation = line.path("operation").asString("");
        if (operation.equals("enqueue")) {
            ClaudeCodeTranscript.queued(line)
                    .filter(turn -> !turn.text().startsWith("/"))
                    .ifPresent(turn -> queue.put(digest(turn), new Queued(turn, filter.folderOf(line))));
        } else if (operation.equals("dequeue") && queue.size() == 1) {
            queue.clear();
        }
    }

    /**
     * An event does not say who sent a prompt, so plain words from another agent pass for the user's until their line
     * shows otherwise. They are then taken back, with what was derived from them.
     */
    private void disown(JsonNode line) {
        String text = ClaudeCodeTranscript.drafts(line).stream()
                .filter(draft -> draft.kind().equals(ClaudeCodeTranscript.NOTICE)
                        || draft.kind().equals(Kinds.SUMMARY))
                .map(Draft::text)
                .collect(Collectors.joining());
        String typed = ClaudeCodePrompt.of(Json.object(), text).typed();
        if (typed.isBlank()) {
            return;
        }
        String digest = digest(Draft.turn("user", typed));
        bookmark.recent.add(digest);
        queue.remove(digest);
        String id = bookmark.ahead.remove(digest) ? bookmark.heard.remove(digest) : null;
        if (id != null) {
            vault.provider(project).delete(id);
        }
    }

    /** Whether no event told of this line first, and no transcript had it. An event gives its parts as one text. */
    private boolean isNews(List<Draft> drafts) {
        Draft first = drafts.get(0);
        String digest = digest(first.withText(drafts.stream().map(Draft::text).collect(Collectors.joining())));
        bookmark.recent.add(digest);
        queue.remove(digest);
        return markAsRead(first, digest) && !bookmark.ahead.remove(digest);
    }

    /** False if it was marked before: a forked or rewritten transcript repeats lines, under another session's id. */
    private boolean markAsRead(Draft turn, String digest) {
        if (turn.sourceId() == null) {
            return true;
        }
        String mark = String.join(" ", "line", project.app(), turn.sourceId(), digest);
        return vault.hosts().bookmark(personal, mark).isEmpty() && unsavedMarks.put(mark, "") == null;
    }

    private String digest(Draft turn) {
        return vault.hosts()
                .digest(turn.role() + InjectedContext.removeFrom(turn.text()).replaceAll("\\s", ""));
    }

    private void afterWrite(WriteResult result, @Nullable String heardPrompt) {
        if (result instanceof WriteResult.Quarantined) {
            quarantined++;
        }
        if (heardPrompt != null) {
            result.written().ifPresent(turn -> bookmark.heard.put(heardPrompt, turn.id()));
        }
        result.written().ifPresent(vault.hosts().project(personal, project)::share);
    }
}
