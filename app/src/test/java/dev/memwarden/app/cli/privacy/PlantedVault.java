package dev.memwarden.app.cli.privacy;

import static dev.memwarden.app.cli.privacy.InventedPerson.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A vault and its sources, with two people in every place that can hold text. */
final class PlantedVault {
    static final List<String> TENANTS = List.of("north", "south", "default");
    private static final List<String> ZONES =
            List.of("Europe/London", "America/Lima", "Australia/Sydney", "America/Denver", "Europe/Madrid");

    /** A source, and the other person's record in it. */
    record Source(SourceTemplate template, Path folder, SourceTemplate.Row others) {}

    final InventedPerson subject;
    final InventedPerson other;
    final Path folder;
    final List<Source> sources = new ArrayList<>();
    final String zone;

    private final Path scratch;
    private final Random random;

    PlantedVault(Path scratch, Random random) throws IOException, SQLException {
        this.scratch = scratch;
        this.random = random;
        folder = scratch.resolve("vault");
        subject = InventedPerson.of(random, 0, random.nextBoolean());
        other = InventedPerson.of(random, 1, false);
        zone = zone();
        TestVaults.open(folder).close();
        run("privacy", "--zone", zone);
        plantSources();
        for (InventedPerson person : List.of(subject, other)) {
            plantMemories(person);
            plantNames(person);
        }
        plantCases();
        run("consolidate");
    }

    /** The title of each format that the product reads, by its name. */
    static Map<String, String> formats() {
        return CliRun.with(Map.of(), "", "sources", "formats")
                .exited(0)
                .out()
                .lines()
                .skip(1)
                .map(line -> line.split(" +", 2))
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1].strip()));
    }

    /** Runs a command that has to succeed. A list among the arguments stands for its items. */
    CliRun run(Object... args) {
        return attempt(args).exited(0);
    }

    CliRun attempt(Object... args) {
        return CliRun.on(
                folder,
                Stream.concat(Stream.of(args), Stream.of("--json"))
                        .flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
                        .map(String::valueOf)
                        .toArray(String[]::new));
    }

    /** The subject's surname, if a zone has it. */
    private String zone() {
        return ZONES.stream()
                .filter(one -> one.endsWith(subject.surname()))
                .findFirst()
                .orElseGet(() -> pick(ZONES, random));
    }

    private void plantSources() throws IOException, SQLException {
        Map<String, String> titles = formats();
        String tenantOfMem0 = pick(TENANTS, random);
        for (SourceTemplate template : SourceTemplate.ALL) {
            SourceTemplate.Row others = row(other, template);
            List<SourceTemplate.Row> rows = new ArrayList<>(List.of(row(subject, template), others));
            Collections.shuffle(rows, random);
            Path place = scratch.resolve("sources").resolve("store-" + sources.size());
            template.write(place, rows);
            String tenant = template.format().startsWith("mem0-") ? tenantOfMem0 : pick(TENANTS, random);
            CliRun imported = run("import", place, "--tenant", tenant, "--time-zone", zone());
            assertThat(imported.out()).contains('"' + titles.get(template.format()) + '"');
            sources.add(new Source(template, place, others));
        }
    }

    private SourceTemplate.Row row(InventedPerson person, SourceTemplate template) {
        return new SourceTemplate.Row(
                person.record(),
                random.nextBoolean() ? person.userId() : "nurse-" + SourceTemplate.ALL.indexOf(template),
                person.sentence(random));
    }

    /** Each kind of memory, in the person's own account or in a colleague's. */
    private void plantMemories(InventedPerson person) throws IOException {
        String note = run("memory", "add", person.sentence(random), scope(person), "--reason", reason(person))
                .json()
                .at("/memory/id")
                .asString();
        run("memory", "correct", note, "Since May: " + person.sentence(random), "--reason", reason(person));
        run("block", "put", "rota", "Open at nine.\n" + person.sentence(random), scope(person));
        Path state = write(
                "state.json", Json.object().put("note", person.sentence(random)).toString());
        run("checkpoint", "save", person.name(), state, scope(person));
        run(
                "episode",
                "add",
                "--action",
                "Ring " + person.mention(random),
                "--error",
                person.sentence(random),
                "--correction",
                "Write to " + person.email(),
                scope(person));
        run(
                "skill",
                "add",
                write("SKILL.md", "---\nname: rota\ndescription: Plans shifts\n---\n" + person.sentence(random)),
                scope(person));
        run(
                "skill",
                "add-example",
                "leave",
                "--request",
                "Who is off?",
                "--response",
                person.sentence(random),
                scope(person));
        String tool = "{\"tools\":[{\"name\":\"book\",\"description\":\"%s\",\"inputSchema\":{\"type\":\"object\"}}]}";
        run("skill", "add-tools", write("tools.json", tool.formatted(person.sentence(random))), scope(person));
        run("recall", "Who is ill?", "--user", person.userId(), "--agent", person.name(), "--session", person.email());
    }

    /** The names of a source, a key, a host, a backup and a saved filter, and an import's options. */
    private void plantNames(InventedPerson person) throws IOException {
        String turn = "{\"role\":\"user\",\"content\":\"My name is %s. I live in Tartu. I am allergic to %s.\"}\n";
        Path own = write(person.name() + ".jsonl", turn.formatted(person.name(), person.ailment()));
        run("import", own, "--user", person.userId(), "--session", person.email(), "--tenant", pick(TENANTS, random));

        Path key = scratch.resolve(person.record() + ".key");
        run("key", "add-host", "Laptop of " + person.name(), "--user", person.userId(), "--out", key);
        String event = Json.object()
                .put("hook_event_name", "UserPromptSubmit")
                .put("session_id", person.record())
                .put("prompt", person.sentence(random))
                .toString();
        CliRun.with(CliRun.environment(folder), event, "hook", "--key-file", key.toString())
                .exited(0);

        run("backup", scratch.resolve("before " + person.name() + ".bak"));
        // Only the window saves filters.
        try (Vault vault = TestVaults.open(folder)) {
            vault.memories()
                    .savedFilters()
                    .save("Of " + person.name(), MemoryFilter.ALL.with(MemoryFilter.Facet.USER, person.userId()));
        }
    }

    /** Requests, holds and restrictions, with each person in the reasons given for the other's. */
    private void plantCases() {
        for (InventedPerson person : List.of(subject, other)) {
            String reference = person.equals(subject) ? "ACCESS-1" : "ACCESS-2";
            run("request", "add", "access", "--reference", reference, person.identifiers());
            run("request", "identify", reference, reason(subject));
            run("request", "complete", reference, reason(person));
        }
        String hold = run("hold", "add", subject.identifiers(), "--reason", reason(subject))
                .json()
                .findValuesAsString("id")
                .get(0);
        run("hold", "release", hold, "--reason", reason(subject));
        run("restriction", "add", subject.identifiers(), "--reason", reason(subject));
        if (random.nextBoolean()) {
            run("hold", "add", other.identifiers(), "--reason", reason(subject));
        }
    }

    private List<String> scope(InventedPerson person) {
        String colleague = person.equals(subject) ? "nurse-a" : "nurse-b";
        return List.of("--tenant", pick(TENANTS, random), "--user", random.nextBoolean() ? person.userId() : colleague);
    }

    private String reason(InventedPerson person) {
        return "As " + person.mention(random) + " asked";
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(scratch.resolve(name), text);
    }

    Path fileNamedAfter(InventedPerson person) {
        return scratch.resolve(person.name() + ".jsonl");
    }
}
