package dev.memwarden.engine;

import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.recall.Context;
import dev.memwarden.engine.recall.ContextRequest;
import dev.memwarden.engine.recall.Reviewed;
import dev.memwarden.engine.wiring.PathsWiring;
import dev.memwarden.engine.working.AgentAccess;
import dev.memwarden.engine.working.AgentEdits;
import dev.memwarden.engine.working.AgentRecall;
import dev.memwarden.engine.working.Blocks;
import dev.memwarden.engine.working.Checkpoints;
import dev.memwarden.engine.working.Episodes;
import dev.memwarden.engine.working.Skills;
import dev.memwarden.engine.working.TurnBuffer;
import dev.memwarden.engine.working.TurnRecorder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One agent's memory, bound to a scope. It is thread-safe. Nothing here reaches beyond the scope, or returns what is
 * quarantined, restricted, expired or tampered with. An id from another scope looks like one that does not exist.
 *
 * <pre>{@code
 * try (MemoryProvider memory = MemoryProvider.open(config, credential, Scope.ofUser("ines"))) {
 *     String context = memory.injectContext(prompt).text();
 *     memory.onTurnComplete(prompt, model.answer(context + prompt));
 * }
 * }</pre>
 *
 * <p>Every write returns what became of it, or throws {@link VaultException}: none is dropped silently. Any call may
 * throw {@link Reason#CANCELLED} once this is closed, or {@link Reason#NOT_ALLOWED} if the key was revoked. A write also
 * throws {@link Reason#NOT_ALLOWED} for an auditor, {@link Reason#OFFLINE} while the pipeline is, and
 * {@link Reason#STORAGE} or {@link Reason#BUSY} if the vault's files cannot be written.
 */
public final class MemoryProvider implements AutoCloseable {
    private static final Duration CATCH_UP = Duration.ofMillis(500);

    private final Vault vault;
    private final AgentAccess access;
    private final boolean ownsVault;
    private final @Nullable String recoveryKey;
    private volatile boolean closed;

    MemoryProvider(Vault vault, AgentAccess access, boolean ownsVault, @Nullable String recoveryKey) {
        this.vault = vault;
        this.access = access;
        this.ownsVault = ownsVault;
        this.recoveryKey = recoveryKey;
    }

    /**
     * Opens the vault that the settings name, and closes it again with this provider. Given a passphrase, it creates
     * the vault if there is none: see {@link #recoveryKey}. For several scopes, use {@link Vault#provider}.
     *
     * @throws VaultException {@link Reason#BAD_INPUT} if the settings name no vault, {@link Reason#NOT_ALLOWED} if the
     *     key is bound to another scope, or what {@link Vault#open} throws
     */
    public static MemoryProvider open(MemoryConfig config, Credential credential, Scope scope) {
        Path folder = config.vault()
                .orElseThrow(() -> VaultException.badInput("The settings name no vault. Set provider.storage.path."));
        boolean create = credential.kind() == Credential.Kind.PASSPHRASE && !Vault.exists(folder);
        Vault.Created created = create ? Vault.create(folder, credential, config.options()) : null;
        Vault vault = created != null ? created.vault() : Vault.open(folder, credential, config.options());
        try {
            return new MemoryProvider(
                    vault,
                    vault.services().paths().agent(vault.services().caller(), scope),
                    true,
                    created != null ? created.recoveryKey() : null);
        } catch (RuntimeException e) {
            vault.close();
            throw e;
        }
    }

    /** The recovery key, if {@link #open} has just created the vault. Show it to the user: it is not kept. */
    public Optional<String> recoveryKey() {
        return Optional.ofNullable(recoveryKey);
    }

    public Scope scope() {
        return access.scope();
    }

    /** The same memory, with each write recorded as the officer's own. Only an officer can ask for it. */
    public MemoryProvider asOfficer() {
        return new MemoryProvider(
                vault, paths().officerAsAgent(vault.services().caller(), access().scope()), false, null);
    }

    /** Stores what the user said, each tool call and its result, and the answer. The results are in that order. */
    public List<WriteResult> onTurnComplete(Turn turn) {
        return new TurnRecorder(new AgentEdits(access()), this::episodes).record(turn);
    }

    /** {@link #onTurnComplete(Turn)} for an exchange without tool calls. A blank side is left out. */
    public List<WriteResult> onTurnComplete(String user, String assistant) {
        return onTurnComplete(Turn.of(user, assistant));
    }

    /** The text to put before the prompt: blocks and profile first, then what is relevant. It may be empty. */
    public Context injectContext(String prompt) {
        return injectContext(ContextRequest.of(prompt));
    }

    /** {@link #injectContext(String)} with a limit, budget or truncation other than the settings'. */
    public Context injectContext(ContextRequest request) {
        return searches().context(request);
    }

    /** The fact or note that best answers a question, such as "Where does the user live?". */
    public Optional<Memory> recallFact(String question) {
        AgentRecall reader = searches();
        if (vault.actor().role() != Actor.Role.AUDITOR && vault.health().pipelineActive()) {
            // What was said a moment ago may still be in the queue, and would change the answer.
            vault.lifecycle().consolidateFor(CATCH_UP);
        }
        Query query = Query.of(question).withLimit(1).withArchived(true);
        return reader.relevant(query.withKind(Kinds.FACT)).stream()
                .findFirst()
                .or(() -> reader.relevant(query.withKind(Kinds.NOTE)).stream().findFirst());
    }

    /** The best hits, which count as served. {@link #marked} tells what of them has ended. */
    public List<Hit> recall(Query query) {
        return searches().hits(query);
    }

    /** Those hits in their order, each with the parts that a later statement has ended. It costs more than the search. */
    public List<Reviewed> marked(List<Hit> hits) {
        Scope scope = access().scope();
        return vault.hosts().project(scope, scope).marked(hits);
    }

    /** Writes, reopens and recalls a test fact. A passing probe brings an offline pipeline back. */
    public boolean validatePipeline() {
        access();
        vault.services().caller().writer();
        return vault.services().operations().pipeline().probe();
    }

    /** Stores a note. The same note again is a {@link WriteResult.Duplicate}, and a blank one is rejected. */
    public WriteResult remember(String text) {
        return remember(Draft.note(text).withOrigin(Origin.AGENT));
    }

    /**
     * Stores a draft in this provider's scope, whatever scope it names. An agent cannot write as an officer.
     *
     * @throws VaultException {@link Reason#NOT_ALLOWED} for a block, a checkpoint, or an audience beyond the user
     */
    public WriteResult remember(Draft draft) {
        return rememberAll(List.of(draft)).get(0);
    }

    /** {@link #remember(Draft)} for each, in order. Up to the batch size, they share one commit. */
    public List<WriteResult> rememberAll(List<Draft> drafts) {
        return new AgentEdits(access()).remember(drafts);
    }

    /**
     * Stores the next version of a memory, and keeps the old one as history.
     *
     * @throws VaultException {@link Reason#NOT_FOUND} if the agent cannot see it, {@link Reason#CONFLICT} if it has a
     *     later version, or {@link Reason#NOT_ALLOWED} for a block, a checkpoint or a shared memory
     */
    public WriteResult update(String id, String text) {
        return new AgentEdits(access()).update(id, text);
    }

    /**
     * Like {@link #update}, with a successor that may differ in more than its text.
     *
     * @throws VaultException as {@link #update} does
     */
    public WriteResult supersede(String id, Draft successor) {
        return remember(successor.replacing(id));
    }

    /**
     * Stops serving a memory, its versions and what was derived from them. They stay as history until an erasure.
     *
     * @throws VaultException {@link Reason#NOT_FOUND}, or {@link Reason#NOT_ALLOWED} under a legal hold
     */
    public void delete(String id) {
        deleteAll(List.of(id));
    }

    /** {@link #delete} for all of them or, if one is refused, for none. */
    public void deleteAll(Collection<String> ids) {
        new AgentEdits(access()).delete(ids);
    }

    /** The memory with that id, which counts as served. Empty if there is none that the agent may see. */
    public Optional<Memory> get(String id) {
        return getAll(List.of(id)).stream().findFirst();
    }

    /** Those of these memories that the agent may see, in the order given. */
    public List<Memory> getAll(Collection<String> ids) {
        return access().serve(sql ->
                ids.stream().flatMap(id -> access.find(sql, id).stream()).toList());
    }

    /** The versions of a memory, oldest first, with those that this host deleted. */
    public List<Memory> history(String id) {
        return access().serve(sql -> access.history(sql, id));
    }

    /** The user's current memories of one kind, oldest first. */
    public List<Memory> list(String kind) {
        return access().serve(sql -> access.current(sql, kind, null));
    }

    /** {@link #list(String)} for one key. */
    public List<Memory> list(String kind, String key) {
        return access().serve(sql -> access.current(sql, kind, key));
    }

    /** This session's recent turns, with a summary of the older ones. */
    public TurnBuffer buffer() {
        return paths().buffer(access());
    }

    /** This agent's core memory blocks. */
    public Blocks blocks() {
        return new Blocks(access());
    }

    /** The checkpoints of this session's threads. */
    public Checkpoints checkpoints() {
        return paths().checkpoints(access());
    }

    /** Actions that failed, and what put them right. */
    public Episodes episodes() {
        return new Episodes(access(), searches());
    }

    /** Profiles and the entity graph, of this provider's {@link #scope} alone. What is read counts as served. */
    public Knowledge knowledge() {
        return vault.services().knowledge().knowledge(vault.services().caller(), access().isAgent(), scope());
    }

    /** Playbooks, tool schemas and examples. */
    public Skills skills() {
        return new Skills(access(), searches());
    }

    /** Closes the vault too, if {@link #open} opened it. */
    @Override
    public void close() {
        closed = true;
        if (ownsVault) {
            vault.close();
        }
    }

    private PathsWiring paths() {
        return vault.services().paths();
    }

    private AgentRecall searches() {
        return paths().agentRecall(access());
    }

    private AgentAccess access() {
        if (closed) {
            throw new VaultException(Reason.CANCELLED, "The memory provider is closed.");
        }
        return access;
    }
}
