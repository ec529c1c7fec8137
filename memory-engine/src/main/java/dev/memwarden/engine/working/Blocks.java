package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Core memory: named blocks that are in every one of an agent's contexts, in all of its sessions. Each change is a new
 * version, screened like any write; while one is in quarantine, the last version without its lines is served.
 *
 * <pre>{@code
 * memory.blocks().append("user", "Prefers trains to planes");
 * memory.blocks().share("user", "planner", Blocks.Access.READ);
 * }</pre>
 */
public final class Blocks {
    /** The limit, in characters, of a block that {@link #append} creates. */
    public static final int DEFAULT_LIMIT = 2000;

    private static final int MAX_LIMIT = 100_000;
    private static final Pattern LABEL = Pattern.compile("[\\p{L}\\p{N}_./ -]{1,64}");

    /** What an agent may do with another agent's block. */
    public enum Access {
        NONE,
        READ,
        WRITE
    }

    /**
     * The current version of a block.
     *
     * @param owner the agent that created it
     * @param sharedWith what other agents of the same user may do
     */
    public record Block(String label, int limit, String owner, Map<String, Access> sharedWith, Memory memory) {
        /** Reads a memory of kind {@code block}. */
        public static Block of(Memory memory) {
            BlockTerms terms = BlockTerms.of(memory);
            String label = Objects.requireNonNullElse(memory.key(), memory.firstId());
            return new Block(label, terms.limit(), terms.owner(), terms.shared(), memory);
        }

        public String text() {
            return memory.text();
        }

        /** How full it is, from 0 to 1. Past 1, its oldest lines are paged out. */
        public double pressure() {
            return (double) text().length() / limit;
        }
    }

    private record Content(String text, BlockTerms terms) {}

    private final AgentAccess access;

    public Blocks(AgentAccess access) {
        this.access = access;
    }

    /** The agent's own blocks and those shared with it, by label. Its own hides a shared one of the same label. */
    public List<Block> list() {
        return access.serve(sql -> access.blocks(sql, null)).stream()
                .map(Block::of)
                .toList();
    }

    public Optional<Block> get(String label) {
        return access.serve(sql -> access.blocks(sql, label)).stream()
                .map(Block::of)
                .findFirst();
    }

    /** Creates a block, or replaces the whole of its text. Only its owner changes the limit. */
    public WriteResult put(String label, String text, int limit) {
        return change(label, true, old -> whole(text, limit, old.terms));
    }

    /** {@link #put} for an editor: it fails with a conflict if the block has changed since it was read. */
    public WriteResult rewrite(Block read, String text, int limit) {
        Memory stored = access.read(sql -> access.find(sql, read.memory.id()))
                .orElseThrow(Blocks::noSuchBlock)
                .memory();
        return store(read.label, stored, requireWritable(whole(text, limit, BlockTerms.of(stored))));
    }

    /**
     * Adds a line, creating the block if need be. The oldest lines that no longer fit go to the archive.
     *
     * @throws VaultException {@link Reason#BAD_INPUT} for a bad label, or a line that is blank or longer than the block's
     *     limit; {@link Reason#NOT_ALLOWED} if the block is shared read-only
     */
    public WriteResult append(String label, String line) {
        if (line.isBlank()) {
            throw VaultException.badInput("There is nothing to append.");
        }
        return change(
                label,
                true,
                old -> new Content((old.text.isEmpty() ? "" : old.text + "\n") + fitting(line, old.terms), old.terms));
    }

    /** Replaces text that occurs exactly once in the block. An empty replacement removes it. */
    public WriteResult replace(String label, String oldText, String newText) {
        return change(label, false, old -> {
            int at = oldText.isEmpty() ? -1 : old.text.indexOf(oldText);
            if (at < 0 || at != old.text.lastIndexOf(oldText)) {
                throw VaultException.badInput(
                        at < 0
                                ? "The block does not hold that text. It must match exactly."
                                : "The block holds that text more than once. Give more of it.");
            }
            String rest = old.text.substring(at + oldText.length());
            return new Content(old.text.substring(0, at) + fitting(newText, old.terms) + rest, old.terms);
        });
    }

    /**
     * Lets another agent of the same user read or write the block, or ends that.
     *
     * @throws VaultException {@link Reason#NOT_FOUND}, or {@link Reason#NOT_ALLOWED} unless this agent owns the block
     */
    public WriteResult share(String label, String agent, Access granted) {
        return change(
                label,
                false,
                old -> new Content(old.text, requireOwner(old.terms).sharedWith(agent, granted)));
    }

    /** Only its owner can. */
    public void delete(String label) {
        access.delete(sql -> {
            MemoryRow row = current(sql, label).orElseThrow(Blocks::noSuchBlock);
            requireOwner(BlockTerms.of(row.memory()));
            return List.of(row);
        });
    }

    private WriteResult change(String label, boolean mayCreate, UnaryOperator<Content> change) {
        return access.untilNoConflict(() -> {
            Optional<Memory> old = access.read(sql -> current(sql, label)).map(MemoryRow::memory);
            Content before = old.map(block -> new Content(block.text(), BlockTerms.of(block)))
                    .orElseGet(() -> empty(label, mayCreate));
            return store(label, old.orElse(null), change.apply(requireWritable(before)));
        });
    }

    private Content requireWritable(Content content) {
        if (content.terms.accessOf(access.scope().agent()) != Access.WRITE) {
            throw new VaultException(Reason.NOT_ALLOWED, "This block is shared read-only.");
        }
        return content;
    }

    private Content whole(String text, int limit, BlockTerms old) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw VaultException.badInput("A block's limit must be from 1 to 100,000 characters.");
        }
        BlockTerms terms = owns(old) ? new BlockTerms(old.owner(), limit, old.shared()) : old;
        return new Content(fitting(text, terms), terms);
    }

    private WriteResult store(String label, @Nullable Memory old, Content content) {
        int cut = overflow(content.text, content.terms.limit());
        // Text stays as untrusted as it came, for as long as some of it may be in the block.
        Origin origin = old == null ? Origin.AGENT : old.origin().atMost(Origin.AGENT);
        Draft block = access.afresh(Draft.of(Tier.WORKING, Kinds.BLOCK, content.text.substring(cut)))
                .withScope(access.scope().withSession(null))
                .withKey(label)
                .withOrigin(origin)
                .withMetadata(content.terms.asMetadata())
                .replacing(old == null ? null : old.id());
        List<Draft> drafts = new ArrayList<>();
        // The page goes first, so that the text is never in neither place.
        if (old != null && !content.text.substring(0, cut).isBlank()) {
            drafts.add(Draft.note(content.text.substring(0, cut).strip())
                    .withScope(block.scope())
                    .withOrigin(origin)
                    .withMetadata("paged_out_of", label)
                    .withLinks(List.of(Link.derivedFrom(old.id()))));
        }
        drafts.add(block);
        Optional<String> expected = Optional.ofNullable(old).map(Memory::id);
        WriteHook unchanged = AgentAccess.onlyWhile(
                sql -> current(sql, label).map(MemoryRow::id).equals(expected));
        return access.write(drafts, unchanged).get(drafts.size() - 1);
    }

    /** Where the text that stays begins: at the start of a line if there is one, or else of a word. */
    private static int overflow(String text, int limit) {
        int least = text.length() - limit;
        if (least <= 0) {
            return 0;
        }
        int line = text.indexOf('\n', least - 1);
        int gap = line >= 0 ? line : text.indexOf(' ', least - 1);
        if (gap >= 0) {
            return gap + 1;
        }
        return Character.isLowSurrogate(text.charAt(least)) ? least + 1 : least;
    }

    private Optional<MemoryRow> current(Sql sql, String label) {
        return access.blocks(sql, label).stream().findFirst();
    }

    private Content empty(String label, boolean mayCreate) {
        if (!mayCreate) {
            throw noSuchBlock();
        }
        if (!LABEL.matcher(label).matches()) {
            throw VaultException.badInput("A block's label is 1 to 64 letters, digits, spaces or any of _ . / -");
        }
        return new Content("", new BlockTerms(access.scope().agent(), DEFAULT_LIMIT, Map.of()));
    }

    private boolean owns(BlockTerms terms) {
        return terms.owner().equals(access.scope().agent());
    }

    private BlockTerms requireOwner(BlockTerms terms) {
        if (!owns(terms)) {
            throw new VaultException(Reason.NOT_ALLOWED, "Only the agent that owns a block can share or delete it.");
        }
        return terms;
    }

    private static String fitting(String text, BlockTerms terms) {
        if (text.length() > terms.limit()) {
            throw VaultException.badInput("The text has " + text.length() + " characters, but the block holds at most "
                    + terms.limit() + ". Shorten it, or store it as a note.");
        }
        return text;
    }

    private static VaultException noSuchBlock() {
        return new VaultException(Reason.NOT_FOUND, "There is no block with that label.");
    }
}
