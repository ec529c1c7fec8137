package dev.memwarden.app.hosts.hook;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.Project;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.hosts.ProjectMemory;
import dev.memwarden.engine.recall.TokenCounter;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Handles one event from a host. */
public final class Hook {
    /** How long a backlog may keep the user waiting at a prompt. The rest is left for the next event. */
    private static final Duration BEFORE_A_PROMPT = Duration.ofSeconds(2);

    private static final Duration AFTER_AN_ANSWER = Duration.ofSeconds(15);
    private static final Duration CONSOLIDATION = Duration.ofMillis(60);
    private static final int EARLIER_SESSIONS = 10;
    private static final int DIGEST_TOKENS = 1000;

    private final Vault vault;
    private final Machine machine;
    private final HookEvent event;
    private final Scope personal;
    private final Scope project;
    private int quarantined;

    /** @param user the scope that holds what the user shares across projects and hosts */
    public Hook(Vault vault, Scope user, Machine machine, HookEvent event) {
        this.vault = vault;
        this.machine = machine;
        this.event = event;
        personal = event.session().isEmpty() ? user : user.withSession(event.session());
        Path folder = event.folder();
        project = folder == null ? personal : new Project(vault.hosts(), personal, machine, folder).enter();
    }

    /** Starts to load the token table, which is slow and needs neither the arguments nor the vault. */
    public static void preload() {
        Thread loader = new Thread(() -> TokenCounter.count("table"), "hook-preload");
        loader.setDaemon(true);
        loader.start();
    }

    /** Records what is new, and returns what the host expects on standard output, if anything. */
    public Optional<ObjectNode> run() throws IOException {
        Instant deadline = Instant.now().plus(event.takesContext() ? BEFORE_A_PROMPT : AFTER_AN_ANSWER);
        TranscriptFilter filter = new TranscriptFilter(RecordingRules.read(machine), machine.home(), event.folder());
        Path transcript = event.transcript();
        if (transcript != null) {
            finishEarlierSessions(transcript, filter, deadline);
        }
        TranscriptRecorder recorder = recorder(filter, transcript == null ? event.session() : transcript.toString());
        if (transcript == null || recorder.read(transcript, deadline)) {
            recorder.disownPromptsAfter(event.continuedAfter());
            recorder.hear("user", event.typed());
            recorder.hear("assistant", event.lastAnswer());
        }
        if (transcript != null) {
            recordSubagents(transcript, filter, deadline);
        }
        // Before the last turns are stored, so that the prompt is not recalled as its own context.
        String context = event.takesContext() ? context() : "";
        recorder.save();
        quarantined += recorder.quarantined();
        if (!vault.options().background()) {
            // The resident does this once it has answered.
            vault.lifecycle().consolidateFor(CONSOLIDATION);
        }
        return output(context);
    }

    /**
     * A session starts with a digest. If the host sent no such event, its first prompt gets the standing rules or, in
     * Gemini CLI, the digest.
     */
    private String context() {
        ProjectMemory memory = vault.hosts().project(personal, project);
        int tokens = vault.options().maxTokens();
        String briefed = "briefed " + event.session();
        boolean first = vault.hosts().bookmark(personal, briefed).isEmpty();
        if (first) {
            vault.hosts().saveBookmark(personal, briefed, "");
        }
        if (event.name().equals("SessionStart")) {
            return digest(memory, tokens);
        }
        if (first && event.dialect() == Dialect.GEMINI) {
            String recalled = InjectedContext.of(tokens, budget -> memory.context(event.prompt(), budget));
            return (digest(memory, tokens) + "\n" + recalled).strip();
        }
        return InjectedContext.of(
                tokens,
                budget -> first ? memory.firstContext(event.prompt(), budget) : memory.context(event.prompt(), budget));
    }

    private static String digest(ProjectMemory memory, int tokens) {
        return InjectedContext.of(Math.min(tokens, DIGEST_TOKENS), memory::digest);
    }

    /** A session that was interrupted, or whose last event was missed, has no later event of its own. */
    private void finishEarlierSessions(Path transcript, TranscriptFilter filter, Instant deadline) throws IOException {
        File[] others = transcript.resolveSibling("").toFile().listFiles((folder, name) -> name.endsWith(".jsonl"));
        Map<Path, Long> modified = new HashMap<>();
        for (File other : others == null ? new File[0] : others) {
            modified.put(other.toPath(), other.lastModified());
        }
        modified.remove(transcript);
        List<Path> latest = modified.keySet().stream()
                .sorted(Comparator.<Path, Long>comparing(modified::get).reversed())
                .limit(EARLIER_SESSIONS)
                .toList();
        for (Path other : latest) {
            TranscriptRecorder recorder = recorder(filter, other.toString());
            if (recorder.isKnown() && Instant.now().isBefore(deadline)) {
                record(recorder, other, deadline);
            }
        }
    }

    /** Each has a transcript of its own, in a folder that is named after the session's. */
    private void recordSubagents(Path transcript, TranscriptFilter filter, Instant deadline) throws IOException {
        Path folder = transcript
                .resolveSibling(String.valueOf(transcript.getFileName()).replaceFirst("\\.jsonl$", ""))
                .resolve("subagents");
        if (!Files.isDirectory(folder)) {
            return;
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".jsonl") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        }
        for (Path file : files) {
            if (Instant.now().isBefore(deadline)) {
                record(recorder(filter, file.toString()), file, deadline);
            }
        }
    }

    private void record(TranscriptRecorder recorder, Path transcript, Instant deadline) throws IOException {
        recorder.read(transcript, deadline);
        recorder.save();
        quarantined += recorder.quarantined();
    }

    private TranscriptRecorder recorder(TranscriptFilter filter, String name) {
        return new TranscriptRecorder(vault, personal, project, filter, name);
    }

    private Optional<ObjectNode> output(String context) {
        ObjectNode json = Json.object();
        if (!context.isEmpty()) {
            json.putObject("hookSpecificOutput")
                    .put("hookEventName", event.name())
                    .put("additionalContext", event.dialect().carried(context));
        }
        if (quarantined > 0 && event.takesContext()) {
            json.put(
                    "systemMessage",
                    "Memwarden quarantined " + Texts.count(quarantined, "message", "messages")
                            + " of this project for review.");
        }
        return json.isEmpty() ? Optional.empty() : Optional.of(json);
    }
}
