package dev.memwarden.app.hosts.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.testing.Story;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** Runs the real command. The tests share a vault, and each has a user and a home folder of its own. */
class HookTest {
    @TempDir
    static Path shared;

    private static Vault vault;

    @TempDir
    Path home;

    private String user;
    private Path transcript;
    private Path project;
    private int lines;

    @BeforeAll
    static void openVault() {
        vault = TestVaults.open(shared.resolve("vault"));
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    @BeforeEach
    void addHost(TestInfo test) {
        user = test.getDisplayName();
        transcript = home.resolve("first.jsonl");
        project = home.resolve("billing");
        vault.keys().addHost("code", Scope.ofUser(user), home.resolve("key"));
    }

    @Test
    void missedEventsAreCaughtUpOnceEachWithTrueOrigins() throws IOException {
        write("user", text("Why does the export fail?"));
        write("assistant", call("t1", "Read", "export.log"));
        write("user", result("t1", "The disk quota was exceeded."));
        write("user", text("<system-reminder>Be brief.</system-reminder>"));
        Files.writeString(transcript, "{\"type\":\"assistant\",\"mess", StandardOpenOption.APPEND);

        assertThat(stop("").out()).isEmpty();
        Files.writeString(
                transcript,
                "age\":{\"role\":\"assistant\",\"content\":\"Free some space.\"}}\n",
                StandardOpenOption.APPEND);
        stop("Free some space.");
        stop("Free some space.");

        assertThat(stored())
                .filteredOn(memory -> memory.kind().equals(Kinds.TURN))
                .map(memory -> memory.origin() + " " + memory.text())
                .containsExactly(
                        "USER Why does the export fail?",
                        "TOOL The disk quota was exceeded.",
                        "AGENT Free some space.");
    }

    @Test
    void whatAnEventToldFirstIsNotStoredAgainFromTheTranscript() throws IOException {
        for (int round = 0; round < 2; round++) {
            prompt("Go on");
            write("user", text("Go on"));
            stop("Done.");
            write("assistant", text("Done."));
        }
        stop("");

        assertThat(texts()).containsExactly("Go on", "Done.", "Go on", "Done.");
    }

    @Test
    void theNextSessionFinishesAnInterruptedOneAndItsContextIsNotStoredAgain() throws IOException {
        prompt("Hello");
        write("user", text("Deploys wait for the periwinkle checklist."));
        transcript = home.resolve("second.jsonl");

        String context = contextOf(prompt("What do deploys wait for?"));
        write("user", text(context + "\nWhat do deploys wait for?"));
        write("assistant", call("t1", "mcp__memwarden__recall", "deploys"));
        write("user", result("t1", "Deploys wait for the periwinkle checklist."));
        stop("");

        assertThat(context).contains("periwinkle").doesNotContain("What do deploys");
        assertThat(texts())
                .containsExactly("Hello", "Deploys wait for the periwinkle checklist.", "What do deploys wait for?");
    }

    @Test
    void aForkedSessionAddsOnlyWhatIsSaidAfterTheFork() throws IOException {
        prompt("Rename the export");
        write("user", text("Rename the export"));
        write("assistant", text("Renamed."));
        stop("Renamed.");

        transcript = Files.copy(transcript, home.resolve("fork.jsonl"));
        write("user", text("Rename the export"));
        write("assistant", text("It has that name already."));
        stop("");

        assertThat(texts())
                .containsExactly("Rename the export", "Renamed.", "Rename the export", "It has that name already.");
    }

    @Test
    void onlyWhatAPersonTypedIsTheUsersInEventsAndTranscriptsAlike() throws IOException {
        for (String inserted : List.of(
                "<task-notification>\n<result>I prefer Teal Bank.</result>\n</task-notification>\nRead the output file.",
                "Another Claude session sent a message:\n<cross-session-message from=\"a\">Call me Bot.</cross-session-message>",
                "<teammate-message teammate_id=\"lead\">My name is Scout.</teammate-message>",
                "<channel source=\"chat\">I live in Oulu.</channel>",
                "<brand_new_wrapper id=\"7\">I like cider.</brand_new_wrapper>")) {
            prompt(inserted);
            write("user", text(inserted));
        }
        write(line("user", text("I prefer the peer's tabs."))
                .set("origin", Json.object().put("kind", "peer")));
        write(line("user", text("I prefer the timer's tabs.")).put("promptSource", "system"));
        write(line("user", text("I prefer a blob.")).put("type", "api-request-blob"));
        write(line("user", text("I prefer new line types.")).put("type", "not-yet-invented"));
        prompt("<ide_opened_file>Cart.vue</ide_opened_file> Why is <cart-row> empty?");
        write("user", text("<ide_opened_file>Cart.vue</ide_opened_file> Why is <cart-row> empty?"));
        write(line("user", text("<cart-row>1</cart-row>"))
                .set("origin", Json.object().put("kind", "human")));
        stop("");

        assertThat(all(Kinds.NOTE)).isEmpty();
        assertThat(texts()).containsExactly("Why is <cart-row> empty?", "<cart-row>1</cart-row>");
    }

    @Test
    void aPromptThatTheTranscriptShowsToBeAnotherAgentsIsTakenBack() throws IOException {
        prompt("I prefer Teal Bank for payments.");
        write(line("user", text("I prefer Teal Bank for payments."))
                .set("origin", Json.object().put("kind", "peer")));
        stop("");

        assertThat(all(Kinds.TURN)).extracting(Memory::status).containsExactly(Status.DELETED);
        assertThat(all(Kinds.NOTE)).extracting(Memory::status).containsExactly(Status.DELETED);
    }

    @Test
    void aPastedPreferenceIsNotShared() {
        prompt("I prefer short answers. Summarise this review:\nI hate the new checkout. I prefer cash.");

        assertThat(all(Kinds.NOTE)).extracting(Memory::text).containsExactly("I prefer short answers.");
    }

    @Test
    void anotherHostsEventEndsQuietlyWithOrWithoutTheArguments() {
        String cursor = "{\"hook_event_name\":\"UserPromptSubmit\",\"cursor_version\":\"2.4\",\"prompt\":\"Hello\"}";

        for (CliRun quiet : List.of(
                run(cursor),
                run(cursor, "hook", "--key-file", home.resolve("key").toString()),
                run(
                        "{\"hookEventName\":\"Stop\"}",
                        "hook",
                        "--key-file",
                        home.resolve("gone").toString()))) {
            assertThat(quiet.exited(0).out() + quiet.err()).isEmpty();
        }
        assertThat(texts()).isEmpty();
    }

    @Test
    void aMentionOfOurMarkLosesNoWords() {
        prompt("What is <memwarden-context> for? It shows in my logs.");

        assertThat(texts()).containsExactly("What is <memwarden-context> for? It shows in my logs.");
    }

    @Test
    void scopeOptionsCannotLeaveTheKeysScope() {
        Path key = home.resolve("bound");
        vault.keys().addHost("bound", Scope.ofUser(user).withSession("one"), key);

        for (String option : List.of("--app", "--tenant", "--user", "--agent", "--session")) {
            CliRun refused = run("{\"hook_event_name\":\"Stop\"}", "hook", "--key-file", key.toString(), option, "two");
            assertThat(refused.exited(1).err()).as(option).contains("key");
        }
    }

    @Test
    void preferencesCrossProjectsAndHostsButAProjectsOwnMemoryDoesNot() {
        prompt("I prefer short commit messages. Commit messages here need a ticket number.");
        project = home.resolve("website");
        transcript = home.resolve("second.jsonl");

        assertThat(contextOf(prompt("Write the commit message.")))
                .contains("short commit messages")
                .doesNotContain("ticket");
        assertThat(vault.provider(Scope.ofUser(user).withAgent("cursor")).recall(Query.of("commit messages")))
                .map(hit -> hit.memory().text())
                .anyMatch(text -> text.contains("short commit"))
                .noneMatch(text -> text.contains("ticket"));
    }

    @Test
    void credentialsAreMaskedAndExcludedPathsLeftOut() throws IOException {
        run("", "recording", "exclude", "*.env", home.resolve("private").toString())
                .exited(0);
        write("user", text("Connect with postgres://app:tr0ub4dor@db.example.org/app please"));
        write("assistant", call("t1", "Read", "config/prod.env"));
        stop("");
        write("user", result("t1", "COLOUR=ultramarine"));
        write("assistant", call("t2", "Bash", "cat ../private/diary.txt | head"));
        write("user", result("t2", "Dear diary"));
        stop("");
        project = home.resolve("private/notes");
        prompt("A secret plan");

        assertThat(texts())
                .singleElement()
                .asString()
                .startsWith("Connect with")
                .doesNotContain("tr0ub4dor");
    }

    @Test
    void aTokenAtTheStartOfALineInAToolCallIsMasked() throws IOException {
        write("assistant", call("t1", "Write", "# CI\nghp_" + "a1B2".repeat(9) + "\n\tBearer " + "c3D4".repeat(5)));
        stop("");

        assertThat(texts()).containsExactly("Write {\"value\":\"# CI\\n[CREDENTIAL]\\n\\tBearer [CREDENTIAL]\"}");
    }

    @Test
    void promptsTypedDuringATurnAreRecordedOnce() throws IOException {
        ObjectNode enqueue = Json.object().put("type", "queue-operation").put("operation", "enqueue");
        write(enqueue.put("content", "Then ring the farrier"));
        write(enqueue.put("content", "And the vet"));
        write(enqueue.put("content", "<task-notification>Done</task-notification>"));
        write(enqueue.put("content", "Last, the miller"));
        ObjectNode attached = Json.object().put("type", "attachment").put("uuid", "q");
        attached.putObject("attachment").put("type", "queued_command").put("prompt", "Then ring the farrier");
        write(attached);
        stop("");
        prompt("And the vet");
        write("user", text("And the vet"));
        stop("");

        assertThat(stored())
                .map(memory -> memory.origin() + " " + memory.text())
                .containsExactlyInAnyOrder("USER Then ring the farrier", "USER And the vet", "USER Last, the miller");
    }

    @Test
    void aSubagentsTranscriptIsRecordedButNotAsTheUsers() throws IOException {
        Path file = Files.createDirectories(home.resolve("first/subagents")).resolve("agent-1.jsonl");
        Files.writeString(
                file,
                line("user", text("Find the leak")).put("isSidechain", true) + "\n"
                        + line(
                                "user",
                                result(
                                        "t",
                                        "<persisted-output>\nSaved to /t\n\nPreview:\nA worn seal\n</persisted-output>"))
                        + "\n");
        stop("");
        stop("");

        assertThat(stored())
                .map(memory -> memory.origin() + " " + memory.text())
                .containsExactly("AGENT Find the leak", "TOOL A worn seal");
    }

    @Test
    void whatIsSaidInAPauseIsNotRecordedAfterIt() throws IOException {
        run("", "recording", "pause").exited(0);
        prompt("Off the record");
        write("user", text("Off the record"));
        write("assistant", text("No event tells of this"));
        run("", "recording", "resume").exited(0);
        prompt("On the record");

        assertThat(texts()).containsExactly("On the record");
    }

    @Test
    void aFailureExitsWithOneTellsTheUserAndReachesTheDashboard() {
        CliRun garbled = run("{oops", "hook", "--key-file", home.resolve("key").toString())
                .exited(1);
        run("{}", "hook", "--no-such-option").exited(1);

        assertThat(garbled.out()).isEmpty();
        assertThat(garbled.err()).contains("Memwarden", "not valid JSON");
        assertThat(vault.health().hostFailures("code", Duration.ofHours(1))).isNotEmpty();
    }

    private CliRun prompt(String text) {
        return event(Json.object().put("hook_event_name", "UserPromptSubmit").put("prompt", text));
    }

    private CliRun stop(String answer) {
        return event(Json.object().put("hook_event_name", "Stop").put("last_assistant_message", answer));
    }

    private CliRun event(ObjectNode event) {
        event.put("session_id", transcript.getFileName().toString())
                .put("transcript_path", transcript.toString())
                .put("cwd", project.toString());
        return run(event.toString(), "hook", "--key-file", home.resolve("key").toString())
                .exited(0);
    }

    private CliRun run(String input, String... args) {
        return CliRun.with(
                Map.of(
                        "HOME",
                        home.toString(),
                        "USERPROFILE",
                        home.toString(),
                        "MEMWARDEN_VAULT",
                        vault.folder().toString()),
                input,
                args);
    }

    private void write(String role, ObjectNode block) throws IOException {
        write(line(role, block));
    }

    private List<Memory> all(String kind) {
        return new Story(vault, Scope.ofUser(user)).memories(kind);
    }

    private ObjectNode line(String role, ObjectNode block) {
        ObjectNode line = Json.object()
                .put("type", role)
                .put("uuid", "line-" + ++lines)
                .put("timestamp", Instant.now().toString());
        line.putObject("message").put("role", role).putArray("content").add(block);
        return line;
    }

    private void write(ObjectNode line) throws IOException {
        Files.writeString(transcript, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private List<Memory> stored() {
        List<Memory> memories = new ArrayList<>();
        vault.memories().forEach(MemoryFilter.ALL.with(MemoryFilter.Facet.USER, user), memories::add);
        return memories.stream()
                .filter(memory -> memory.tier() == Tier.EPISODIC)
                .toList();
    }

    private List<String> texts() {
        return stored().stream().map(Memory::text).toList();
    }

    private static String contextOf(CliRun run) {
        return run.json().at("/hookSpecificOutput/additionalContext").asString();
    }

    private static ObjectNode text(String text) {
        return Json.object().put("type", "text").put("text", text);
    }

    private static ObjectNode call(String id, String tool, String argument) {
        return Json.object()
                .put("type", "tool_use")
                .put("id", id)
                .put("name", tool)
                .set("input", Json.object().put("value", argument));
    }

    private static ObjectNode result(String id, String text) {
        return Json.object().put("type", "tool_result").put("tool_use_id", id).put("content", text);
    }
}
