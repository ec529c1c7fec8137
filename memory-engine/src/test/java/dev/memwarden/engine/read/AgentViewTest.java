package dev.memwarden.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.hosts.AgentGraph;
import dev.memwarden.engine.recall.ContextRequest;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.working.Blocks;
import dev.memwarden.engine.working.Checkpoints;
import dev.memwarden.engine.working.TurnBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A row that is withheld, or was changed behind the engine's back, is served by no way of reading. */
class AgentViewTest {
    private static final Scope ODA = Scope.ofUser("oda").withAgent("guide").withSession("monday");
    private static final String WORD = "Trondheim";

    enum Harm {
        QUARANTINED,
        RESTRICTED,
        DELETED,
        TEXT_CHANGED,
        TRUST_CHANGED,
        RELEASED_BY_HAND
    }

    @ParameterizedTest
    @EnumSource
    void noWayOfReadingServesIt(Harm harm, @TempDir Path folder) {
        try (Vault vault = TestVaults.open(folder)) {
            Map<String, Supplier<Stream<String>>> ways = fill(vault);
            ways.forEach((way, read) -> assertThat(read.get()).as(way).anyMatch(text -> text.contains(WORD)));

            apply(harm, vault);

            ways.forEach((way, read) -> assertThat(read.get()).as(way).noneMatch(text -> text.contains(WORD)));
        }
    }

    private static void apply(Harm harm, Vault vault) {
        List<Memory> all = vault.memories().ids(MemoryFilter.ALL).stream()
                .map(id -> vault.memories().get(id).orElseThrow())
                .toList();
        switch (harm) {
            case QUARANTINED -> all.forEach(one -> TestVaults.change(vault, one, state -> state.withQuarantined(true)));
            case RESTRICTED -> all.forEach(one -> TestVaults.change(vault, one, state -> state.withRestricted(true)));
            case DELETED ->
                all.forEach(one -> TestVaults.change(vault, one, state -> state.withLifecycle(Status.DELETED)));
            case TEXT_CHANGED -> Tampering.sql(vault, "UPDATE memory SET text = text || ' '");
            case TRUST_CHANGED -> Tampering.sql(vault, "UPDATE memory SET trust = trust + 0.01");
            case RELEASED_BY_HAND -> {
                apply(Harm.QUARANTINED, vault);
                Tampering.sql(vault, "UPDATE memory SET quarantined = 0, inherited = 'active', status = 'active'");
            }
        }
    }

    /** Stores the word in every kind of memory, and returns each way to read it back. */
    private static Map<String, Supplier<Stream<String>>> fill(Vault vault) {
        MemoryProvider agent = vault.provider(ODA);
        AgentGraph graph = vault.hosts().graph(ODA);
        agent.onTurnComplete("I live in Trondheim.", "Noted.");
        Memory note = agent.remember("The ferry to Trondheim leaves at nine.")
                .written()
                .orElseThrow();
        agent.blocks().append("trip", "Bound for Trondheim");
        String saved = agent.checkpoints()
                .save(WORD, "{\"stop\":\"Trondheim\"}")
                .written()
                .orElseThrow()
                .id();
        agent.episodes().record("Book the Trondheim ferry", "Sold out", "Book a day ahead");
        agent.skills().putExample("ferry", "Book the Trondheim ferry", "Booked");
        graph.createEntities(List.of(new AgentGraph.Entity(WORD, "city", List.of("Lies on a fjord"))));
        vault.lifecycle().consolidateFor(Duration.ofMinutes(1));

        Query ferry = Query.of("Trondheim ferry");
        Map<String, Supplier<Stream<String>>> ways = new LinkedHashMap<>();
        ways.put("recall", () -> agent.recall(ferry).stream().map(Hit::passage));
        ways.put(
                "recall of the past",
                () -> agent.recall(ferry.withAsOf(Instant.parse("2999-01-01T00:00:00Z"))).stream()
                        .map(Hit::passage));
        ways.put(
                "context",
                () -> Stream.of(
                        agent.injectContext(ContextRequest.of(ferry.text()).withStable(List.of(note)))
                                .text()));
        ways.put("recallFact", () -> texts(agent.recallFact("Where does the user live?").stream()));
        ways.put("get", () -> texts(agent.get(note.id()).stream()));
        ways.put("list", () -> texts(agent.list(Kinds.NOTE).stream()));
        ways.put("history", () -> texts(agent.history(note.id()).stream()));
        ways.put("buffer", () -> agent.buffer().read(5).recent().stream().map(TurnBuffer.Entry::text));
        ways.put("blocks", () -> agent.blocks().list().stream().map(Blocks.Block::text));
        ways.put("checkpoint", () -> agent.checkpoints().get(saved).stream().map(Checkpoints.Checkpoint::state));
        ways.put("resume", () -> agent.checkpoints().resume(WORD).stream().map(Checkpoints.Checkpoint::state));
        ways.put("threads", () -> agent.checkpoints().threads().stream());
        ways.put("episodes", () -> texts(agent.episodes().before(ferry.text(), 3).stream()));
        ways.put("skills", () -> texts(agent.skills().matching(ferry.text(), 3).stream()));
        ways.put("graph", () -> graph.read().entities().stream().map(AgentGraph.Entity::name));
        ways.put(
                "newest",
                () -> vault.hosts().recall(ODA, Query.of(""), any -> true).stream()
                        .map(Hit::passage));
        ways.put(
                "facts",
                () -> agent.knowledge().facts(ODA, null).stream()
                        .map(triple -> triple.fact().text()));
        return ways;
    }

    private static Stream<String> texts(Stream<Memory> memories) {
        return memories.map(Memory::text);
    }
}
