package dev.memwarden.app.hosts.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Days of work in several projects, through the real hook and the real MCP server. */
class ProjectMemoryTest {
    @TempDir
    static Path shared;

    private static Vault vault;

    @TempDir
    Path home;

    private int sessions;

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
        vault.keys().addHost("code", Scope.ofUser(test.getDisplayName()), home.resolve("key"));
    }

    @Test
    void aNewSessionIsToldWhatWasBeingDoneWhatIsOpenAndWhatStands() throws IOException {
        Path shop = repository("shop");
        say(
                shop,
                "We decided to store prices as integer cents. The API runs on port 8080. TODO: rotate the webhook key.");
        start(shop);
        say(shop, "The API port is 9443 now. I rotated the webhook key, that's done.");
        start(shop);
        say(shop, "Let's build the refund export.");
        event(
                shop,
                "Stop",
                "last_assistant_message",
                "The refund export writes CSV.\n\nRemaining:\n- Handle partial refunds");

        String digest = start(shop);

        assertThat(digest)
                .contains(
                        "about=\"last session\">Let's build the refund export.",
                        "about=\"open\">- Handle partial refunds")
                .contains("about=\"decided\">We decided to store prices as integer cents.", "9443")
                .doesNotContain("8080", "TODO");
        assertThat(start(repository("blog"))).isEmpty();
    }

    @Test
    void aDecisionThatWasRepeatedIsInTheDigestOnce() throws IOException {
        Path shop = repository("shop");
        say(shop, "We decided to store prices as integer cents. Now build the cart.");
        sessions++;
        say(shop, "Build the checkout. We decided to store prices as integer cents.");
        sessions++;
        say(shop, "Translate the imprint page into French.");
        assertThat(start(shop)).containsOnlyOnce("about=\"decided\">We decided to store prices");
    }

    @Test
    void standingRulesAndTheirCorrectionsFollowTheUser() throws IOException {
        Path shop = repository("shop");
        say(
                shop,
                "In every project, indent with tabs. By the way, I have a severe peanut allergy. Prices are in cents.");
        Path blog = repository("blog");

        assertThat(start(blog)).contains("tabs", "peanut").doesNotContain("cents");

        say(blog, "Indent with spaces from now on.");
        sessions++;
        assertThat(say(repository("notes"), "Order some lunch."))
                .contains("peanut", "spaces")
                .doesNotContain("tabs");
        assertThat(say(shop, "How do I indent?").lines().filter(line -> line.contains("tabs")))
                .isNotEmpty()
                .allMatch(line -> line.contains("until="));
    }

    @Test
    void aProjectIsItsRepositoryAcrossWorktreesMovesAndClones() throws IOException {
        Path shop = repository("shop");
        Files.writeString(shop.resolve(".git/config"), "[remote \"origin\"]\n\turl = git@forge.example:us/shop.git\n");
        say(shop, "Deploys wait for the periwinkle checklist.");
        Path tree = Files.createDirectories(home.resolve("trees/w1"));
        Path own = Files.createDirectories(shop.resolve(".git/worktrees/w1"));
        Files.writeString(own.resolve("commondir"), "../..\n");
        Files.writeString(tree.resolve(".git"), "gitdir: " + own + "\n");
        Path clone = repository("second");
        Files.writeString(
                clone.resolve(".git/config"), "[remote \"origin\"]\n\turl = https://me@forge.example/us/shop\n");

        assertThat(askAboutDeploys(tree)).contains("periwinkle");
        assertThat(askAboutDeploys(clone)).contains("periwinkle");
        Files.delete(shop.resolve(".git/config"));
        assertThat(askAboutDeploys(Files.move(shop, home.resolve("renamed")))).contains("periwinkle");
        assertThat(askAboutDeploys(repository("shop"))).doesNotContain("periwinkle");
    }

    @Test
    void theToolsWorkInTheProjectThatTheHooksRecord() throws IOException {
        Path shop = repository("shop");
        Path blog = repository("blog");
        say(shop, "The API runs on port 8080.");

        String id = call(shop, "remember", "{'text':'The API port is 9443 now.'}")
                .path("id")
                .asString();
        call(shop, "remember", "{'text':'The user is allergic to sesame.'}");

        JsonNode hits = call(shop, "recall", "{'query':'API port','limit':2}").path("memories");
        assertThat(hits.valueStream().map(hit -> hit.path("text").asString() + hit.has("until")))
                .containsExactly("The API port is 9443 now.false", "The API runs on port 8080.true");
        assertThat(call(blog, "get_context", "{'query':'API port'}")
                        .path("text")
                        .asString())
                .contains("sesame")
                .doesNotContain("port");
        call(shop, "forget", "{'id':'" + id + "'}");
        assertThat(call(shop, "get_context", "{'query':'API port'}")
                        .path("text")
                        .asString())
                .contains("8080")
                .doesNotContain("until");
    }

    private Path repository(String name) throws IOException {
        Path description = Files.createDirectories(home.resolve(name + "/.git")).resolve("description");
        Files.setLastModifiedTime(Files.writeString(description, "Unnamed\n"), FileTime.from(Instant.now()));
        return home.resolve(name);
    }

    private String askAboutDeploys(Path folder) {
        sessions++;
        return say(folder, "What do deploys wait for?");
    }

    private String start(Path folder) {
        sessions++;
        return event(folder, "SessionStart", "source", "startup");
    }

    private String say(Path folder, String prompt) {
        return event(folder, "UserPromptSubmit", "prompt", prompt);
    }

    private String event(Path folder, String name, String field, String value) {
        ObjectNode event = Json.object()
                .put("hook_event_name", name)
                .put("session_id", "s" + sessions)
                .put("cwd", folder.toString())
                .put(field, value);
        CliRun run = run(folder, event.toString(), "hook");
        return run.out().isEmpty()
                ? ""
                : run.json().at("/hookSpecificOutput/additionalContext").asString();
    }

    private JsonNode call(Path folder, String tool, String arguments) {
        String input = """
                {'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}
                {'jsonrpc':'2.0','method':'notifications/initialized'}
                {'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'%s','arguments':%s}}
                """.formatted(tool, arguments).replace('\'', '"');
        List<String> replies = run(folder, input, "mcp").out().lines().toList();
        return Json.mapper().readTree(replies.get(replies.size() - 1)).at("/result/structuredContent");
    }

    private CliRun run(Path folder, String input, String command) {
        Map<String, String> environment = Map.of(
                "HOME",
                home.toString(),
                "USERPROFILE",
                home.toString(),
                "MEMWARDEN_VAULT",
                vault.folder().toString(),
                Machine.WORKING_FOLDER,
                folder.toString());
        return CliRun.with(
                        environment,
                        input,
                        command,
                        "--key-file",
                        home.resolve("key").toString())
                .exited(0);
    }
}
