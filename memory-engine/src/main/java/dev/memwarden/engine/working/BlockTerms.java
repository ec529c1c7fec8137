package dev.memwarden.engine.working;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.text.Texts;
import java.util.HashMap;
import java.util.Map;

/** Who owns a block, who shares it and how long it may be. They travel in its metadata, and so have a history too. */
record BlockTerms(String owner, int limit, Map<String, Blocks.Access> shared) {
    private static final String OWNER = Visibility.BLOCK_OWNER;
    private static final String LIMIT = "limit";
    private static final String SHARED = Visibility.BLOCK_SHARED;

    BlockTerms {
        shared = Map.copyOf(shared);
    }

    /** An imported block may have any metadata, or none. */
    static BlockTerms of(Memory block) {
        Map<String, Blocks.Access> shared = new HashMap<>();
        block.metadata().forEach((field, value) -> {
            if (field.startsWith(SHARED) && (value.equals("read") || value.equals("write"))) {
                shared.put(field.substring(SHARED.length()), Texts.constant(Blocks.Access.class, value));
            }
        });
        String limit = block.metadata().getOrDefault(LIMIT, "");
        return new BlockTerms(
                Visibility.ownerOfBlock(block),
                limit.matches("[1-9]\\d{0,6}")
                        ? Integer.parseInt(limit)
                        : Math.max(Blocks.DEFAULT_LIMIT, block.text().length()),
                shared);
    }

    Blocks.Access accessOf(String agent) {
        return owner.equals(agent) ? Blocks.Access.WRITE : shared.getOrDefault(agent, Blocks.Access.NONE);
    }

    BlockTerms sharedWith(String agent, Blocks.Access access) {
        Map<String, Blocks.Access> changed = new HashMap<>(shared);
        changed.compute(agent, (name, old) -> access == Blocks.Access.NONE ? null : access);
        return new BlockTerms(owner, limit, changed);
    }

    Map<String, String> asMetadata() {
        Map<String, String> metadata = new HashMap<>(Map.of(OWNER, owner, LIMIT, Integer.toString(limit)));
        shared.forEach((agent, access) -> metadata.put(SHARED + agent, Texts.word(access)));
        return metadata;
    }
}
