package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.OwnWords;
import java.time.Duration;
import java.util.List;

/** Who "I" is in a memory. */
public enum Voice {
    /** The user, or their agent in a note about them. */
    USER,
    /** An assistant, another agent or a bot. */
    OTHER,
    /** A tool, a web page or a document that an agent read. What it says of the user is hearsay. */
    OUTSIDE;

    /** How far back a role-play is looked for, and in how much of each turn. */
    private static final int EARLIER_TURNS = 100;

    private static final int EARLIER_LENGTH = 1000;

    /** Turns with no session id are one conversation only if they are this close. */
    private static final Duration SITTING = Duration.ofHours(6);

    static Voice of(Sql sql, Memory memory) {
        boolean turn = memory.kind().equals(Kinds.TURN);
        Origin role = Origin.ofRole(memory.role());
        if (role == Origin.TOOL || memory.origin() == Origin.TOOL || memory.origin() == Origin.WEB) {
            return OUTSIDE;
        }
        if (memory.origin() == Origin.DOCUMENT) {
            // An imported note is from the file in which an agent keeps its memory.
            boolean fromHost = sql.exists(
                    "SELECT 1 FROM source WHERE id = ? AND kind IN (?, ?)",
                    memory.source(),
                    SourceRegistry.HOST,
                    SourceRegistry.EMBEDDED);
            return turn || fromHost ? OUTSIDE : USER;
        }
        boolean typed = role == Origin.USER && memory.origin().compareTo(Origin.USER) <= 0;
        return typed || !turn || memory.role() == null ? USER : OTHER;
    }

    /** A turn's text without what its writer pasted, forwarded or acted, going by their earlier turns too. */
    public static String ownWords(Sql sql, MemoryRow row) {
        Memory memory = row.memory();

        boolean inSession = !memory.scope().session().equals(Scope.DEFAULT);
        List<String> earlier = sql.list(
                """
                SELECT substr(text, 1, ?) FROM memory
                WHERE row IN (SELECT row FROM memory WHERE space = ? AND session = ? AND row < ? ORDER BY row DESC LIMIT ?)
                    AND +kind = 'turn' AND role IS ? AND speaker IS ? AND +%s
                    AND +coalesce(created_at, stored_at) BETWEEN ? AND ? ORDER BY row""".formatted(Visibility.CURRENT),
                found -> found.getString(1),
                EARLIER_LENGTH,
                row.space(),
                memory.scope().session(),
                row.row(),
                EARLIER_TURNS,
                memory.role(),
                memory.speaker(),
                memory.time().minus(inSession ? Duration.ofDays(1) : SITTING),
                memory.time());
        OwnWords.Conversation conversation = new OwnWords.Conversation(memory.speaker());
        earlier.forEach(conversation::skip);
        return conversation.next(memory.text());
    }
}
