package dev.memwarden.engine.working;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * When a version of a block is quarantined or restricted, links to it the later versions that keep a line which it
 * added, so that they are withheld and released with it. Linking every version when it is written would tie a block to
 * all of its past, and an erasure of one line that is long gone would take the whole block.
 */
public final class BlockLines implements MemoryListener {
    private final MemoryRows rows;
    private final StateChanges states;

    public BlockLines(MemoryRows rows, StateChanges states) {
        this.rows = rows;
        this.states = states;
    }

    @Override
    public void changed(Sql sql, MemoryRow before, MemoryRow after) {
        if (!after.memory().kind().equals(Kinds.BLOCK) || isSetAside(before) || !isSetAside(after)) {
            return;
        }
        List<MemoryRow> versions = rows.versions(sql, after.memory().firstId());
        Set<String> added = lines(after);
        versions.stream()
                .filter(version -> version.row() < after.row() && !isSetAside(version))
                .reduce((earlier, later) -> later)
                .ifPresent(previous -> added.removeAll(lines(previous)));
        for (MemoryRow version : versions) {
            if (version.row() > after.row() && !Collections.disjoint(added, lines(version))) {
                states.link(sql, version.row(), after.row(), Link.Relation.DERIVED);
            }
        }
    }

    private static boolean isSetAside(MemoryRow version) {
        return version.state().quarantined() || version.state().restricted();
    }

    private static Set<String> lines(MemoryRow version) {
        return version.memory()
                .text()
                .lines()
                .filter(line -> !line.isBlank())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
