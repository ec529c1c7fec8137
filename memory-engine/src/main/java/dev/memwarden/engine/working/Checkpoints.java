package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.write.WriteHook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saved states of a session's threads. They form a tree that only grows: rewinding, editing and forking each add a
 * checkpoint under an older one, and the newest of a thread is where it resumes.
 *
 * <pre>{@code
 * memory.checkpoints().save("booking", stateAsJson);
 * Optional<String> state = memory.checkpoints().resume("booking").map(Checkpoint::state);
 * }</pre>
 */
public final class Checkpoints {
    private static final String PARENT = "parent";
    private static final String STEP = "step";
    private static final int QUOTED_TURNS = 100;
    private static final int SHORTEST_QUOTE = 20;

    /** How a checkpoint came about. */
    public enum Step {
        SAVE,
        REWIND,
        EDIT,
        FORK
    }

    /**
     * One saved state.
     *
     * @param parentId null at the root; the parent may since have been withheld or erased
     */
    public record Checkpoint(String thread, @Nullable String parentId, Step step, Memory memory) {
        /** Reads a memory of kind {@code checkpoint}. */
        public static Checkpoint of(Memory memory) {
            String step = memory.metadata().get(STEP);
            return new Checkpoint(
                    Objects.requireNonNullElse(memory.key(), Scope.DEFAULT),
                    memory.metadata().get(PARENT),
                    Arrays.stream(Step.values())
                            .filter(one -> Texts.word(one).equals(step))
                            .findFirst()
                            .orElse(Step.SAVE),
                    memory);
        }

        public String id() {
            return memory.id();
        }

        public String state() {
            return memory.text();
        }
    }

    private final AgentAccess access;
    private final MemoryRows rows;
    private final Lineage lineage;

    public Checkpoints(AgentAccess access, MemoryRows rows, Lineage lineage) {
        this.access = access;
        this.rows = rows;
        this.lineage = lineage;
    }

    /**
     * Saves any text, usually JSON, as the thread's next state.
     *
     * @throws VaultException {@link Reason#BAD_INPUT} if the thread's name is blank
     */
    public WriteResult save(String thread, String state) {
        return access.untilNoConflict(() -> {
            Optional<String> head = access.read(sql -> head(sql, thread)).map(MemoryRow::id);
            WriteHook unchanged = AgentAccess.onlyWhile(
                    sql -> head(sql, thread).map(MemoryRow::id).equals(head));
            return add(thread, head.orElse(null), Step.SAVE, state, unchanged);
        });
    }

    /** Where the thread resumes, after a crash too: its newest checkpoint or, if that is withheld, the one before. */
    public Optional<Checkpoint> resume(String thread) {
        return checkpoints(sql -> head(sql, thread).stream().toList()).stream().findFirst();
    }

    public Optional<Checkpoint> get(String id) {
        return checkpoints(sql -> find(sql, id).stream().toList()).stream().findFirst();
    }

    /** A thread's checkpoints on all branches, oldest first. */
    public List<Checkpoint> list(String thread) {
        return checkpoints(sql -> access.current(sql, Kinds.CHECKPOINT, thread));
    }

    /** The names of this session's threads. */
    public List<String> threads() {
        String inSession = " FROM memory WHERE space = ? AND kind = 'checkpoint' AND +session = ? AND +agent = ? AND +"
                + Visibility.CURRENT;
        Scope scope = access.scope();
        return access.read(sql -> {
            Set<String> threads = new LinkedHashSet<>();
            sql.each(
                    "SELECT key, row" + inSession + " AND key IS NOT NULL ORDER BY key",
                    row -> {
                        if (!threads.contains(row.getString(1))
                                && !access.byRows(sql, List.of(row.getLong(2))).isEmpty()) {
                            threads.add(row.getString(1));
                        }
                    },
                    access.space(),
                    scope.session(),
                    scope.agent());
            return List.copyOf(threads);
        });
    }

    /**
     * Makes the thread resume from an earlier state. What came after stays, as a branch.
     *
     * @throws VaultException {@link Reason#NOT_FOUND} if the agent can see no checkpoint with that id
     */
    public WriteResult rewind(String id) {
        Checkpoint from = require(id);
        return add(from.thread, id, Step.REWIND, from.state(), WriteHook.NONE);
    }

    /**
     * Makes the thread resume from a changed copy of an earlier state.
     *
     * @throws VaultException {@link Reason#NOT_FOUND} if the agent can see no checkpoint with that id
     */
    public WriteResult edit(String id, String state) {
        return add(require(id).thread, id, Step.EDIT, state, WriteHook.NONE);
    }

    /**
     * Starts a new thread from a checkpoint, and leaves the old one as it is.
     *
     * @throws VaultException {@link Reason#NOT_FOUND} if the agent can see no checkpoint with that id, or
     *     {@link Reason#BAD_INPUT} if the new name is blank or taken
     */
    public WriteResult fork(String id, String newThread) {
        Checkpoint from = require(id);
        if (threads().contains(newThread)) {
            throw VaultException.badInput("A thread of that name exists already.");
        }
        return add(newThread, id, Step.FORK, from.state(), WriteHook.NONE);
    }

    private WriteResult add(String thread, @Nullable String parent, Step step, String state, WriteHook hook) {
        if (thread.isBlank()) {
            throw VaultException.badInput("A thread needs a name.");
        }
        Draft draft = access.afresh(Draft.of(Tier.WORKING, Kinds.CHECKPOINT, state))
                .withScope(access.scope())
                .withKey(thread)
                .withOrigin(Origin.AGENT)
                .withMetadata(STEP, Texts.word(step))
                .withLinks(access.read(sql -> sourcesOf(sql, state, parent)));
        return access.write(List.of(parent == null ? draft : draft.withMetadata(PARENT, parent)), hook)
                .get(0);
    }

    /** A state is derived from the memories that it quotes, so that quarantining or erasing one reaches the copy. */
    private List<Link> sourcesOf(Sql sql, String state, @Nullable String parent) {

        List<MemoryRow> candidates = new ArrayList<>(access.latestTurns(sql, QUOTED_TURNS));
        candidates.addAll(access.lastServed(sql));
        List<Link> links = new ArrayList<>();
        Optional.ofNullable(parent).flatMap(id -> rows.byId(sql, id)).ifPresent(before -> {
            lineage.parents(sql, before.row())
                    .forEach(edge -> rows.byRow(sql, edge.row()).ifPresent(candidates::add));
            if (before.memory().text().equals(state)) {
                links.add(Link.derivedFrom(before.id()));
            }
        });
        candidates.stream()
                .filter(row -> !row.erasing() && row.memory().scope().sameUser(access.scope()))
                // A host that still holds a turn which was merely deleted must not lose its thread for that.
                .filter(row -> row.memory().status() != Status.DELETED
                        && quotes(state, row.memory().text()))
                .forEach(row -> links.add(Link.derivedFrom(row.id())));
        return links;
    }

    private static boolean quotes(String state, String text) {
        if (text.length() < SHORTEST_QUOTE) {
            return false;
        }
        // JSON writers differ in what they escape, so the longest stretch that none of them would is looked for too.
        String plain = Arrays.stream(text.split("[^ !#-%(-.0-;?-\\[\\]-~]+"))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        return state.contains(text) || (plain.length() >= SHORTEST_QUOTE && state.contains(plain));
    }

    private Optional<MemoryRow> head(Sql sql, String thread) {
        Scope scope = access.scope();
        String inThread = "space = ? AND kind = 'checkpoint' AND key = ? AND +session = ? AND +agent = ? AND row < ? "
                + "AND lifecycle != 'superseded' ORDER BY row DESC";

        Optional<MemoryRow> at =
                rows.first(sql, inThread, access.space(), thread, scope.session(), scope.agent(), Long.MAX_VALUE);
        while (at.isPresent() && !access.sees(at.get())) {
            long number = at.get().row();
            at = Optional.ofNullable(at.get().memory().metadata().get(PARENT))
                    .flatMap(parent -> rows.byId(sql, parent))
                    .filter(parent ->
                            parent.row() < number && parent.memory().kind().equals(Kinds.CHECKPOINT))
                    .or(() ->
                            rows.first(sql, inThread, access.space(), thread, scope.session(), scope.agent(), number));
        }
        return at;
    }

    private Optional<MemoryRow> find(Sql sql, String id) {
        return access.find(sql, id).filter(row -> row.memory().kind().equals(Kinds.CHECKPOINT));
    }

    private Checkpoint require(String id) {
        return access.read(sql -> find(sql, id))
                .map(row -> Checkpoint.of(row.memory()))
                .orElseThrow(() -> new VaultException(Reason.NOT_FOUND, "There is no checkpoint with that id."));
    }

    private List<Checkpoint> checkpoints(Function<Sql, List<MemoryRow>> reading) {
        return access.serve(reading).stream().map(Checkpoint::of).toList();
    }
}
