package dev.memwarden.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.wiring.Services;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One user's conversation in a shared vault, for tests. */
public record Story(Vault vault, Scope scope) {
    public static Story of(Vault vault) {
        return new Story(vault, Scope.ofUser(UUID.randomUUID().toString()));
    }

    public static Instant day(String date) {
        return Instant.parse(date + "T12:00:00Z");
    }

    public Draft draft(String date, String text) {
        return Draft.turn("user", text).withScope(scope.withSession(date)).withCreatedAt(day(date));
    }

    public Memory say(String date, String text) {
        return store(draft(date, text));
    }

    public Memory store(Draft draft) {
        Memory memory = TestVaults.store(vault, draft);
        assertThat(vault.lifecycle().consolidate(Progress.NONE).failed()).isZero();
        return memory;
    }

    /** The texts of the active memories of a kind. */
    public List<String> active(String kind) {
        return memories(kind).stream()
                .filter(memory -> memory.status() == Status.ACTIVE)
                .map(Memory::text)
                .toList();
    }

    public List<Memory> memories(String kind) {
        List<Memory> memories = new ArrayList<>();
        vault.memories()
                .forEach(
                        MemoryFilter.ALL
                                .with(MemoryFilter.Facet.USER, scope.user())
                                .with(MemoryFilter.Facet.KIND, kind),
                        memories::add);
        return memories;
    }

    public Memory fact(String word) {
        return memories(Kinds.FACT).stream()
                .filter(fact -> fact.text().contains(word))
                .findFirst()
                .orElseThrow();
    }

    public List<String> valuesOn(String date) {
        return vault.knowledge().facts(scope, day(date)).stream()
                .map(triple -> triple.object().name())
                .toList();
    }

    public void quarantine(Memory memory, boolean quarantined) {
        TestVaults.change(vault, memory, state -> state.withQuarantined(quarantined));
    }

    /** Removes the memory with all that falls with it, as an erasure does. */
    public void erase(Memory memory) {
        Services engine = TestVaults.services(vault);
        engine.db()
                .run(sql -> engine.states()
                        .remove(
                                sql,
                                engine.lineage()
                                        .withDependents(
                                                sql,
                                                List.of(engine.rows()
                                                        .require(sql, memory.id())
                                                        .row()))));
    }
}
