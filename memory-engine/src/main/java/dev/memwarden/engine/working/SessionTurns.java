package dev.memwarden.engine.working;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The latest turns and tool calls of one agent's session. */
final class SessionTurns {
    private SessionTurns() {}

    /** Oldest first, and withheld ones too, whose text the caller must not pass on. */
    static List<MemoryRow> latest(Sql sql, AgentAccess access, int count) {
        Scope scope = access.scope();
        List<MemoryRow> rows = new ArrayList<>(
                access.engine().rows().where(sql, """
                space = ? AND session = ? AND +agent = ? AND +kind IN ('turn', 'tool_call')
                AND lifecycle != 'superseded' AND NOT erasing ORDER BY row DESC LIMIT ?""", access.space(), scope.session(), scope.agent(), count));
        Collections.reverse(rows);
        return rows;
    }

    /** Those of the latest that the agent may see, oldest first. */
    static List<Memory> visible(Sql sql, AgentAccess access, int count) {
        return latest(sql, access, count).stream()
                .filter(access::sees)
                .map(MemoryRow::memory)
                .toList();
    }
}
