package dev.memwarden.app.hosts.tools;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The groups of tools that {@code --tools} chooses from. */
public enum ToolSet {
    /** Remember, recall, get context, update and forget. */
    DEFAULT,
    /** MemGPT's core and archival memory. */
    MEMGPT,
    /** For a host's own code: turns, checkpoints, facts and health. */
    PROVIDER,
    /** The reference memory server's nine. */
    GRAPH;

    /** The named sets beside the default one, except that the graph alone stands in for the reference server. */
    public static List<Tool> tools(Collection<ToolSet> named, Vault vault, Scope scope) {
        Set<ToolSet> sets = new TreeSet<>(named);
        if (!sets.equals(Set.of(GRAPH))) {
            sets.add(DEFAULT);
        }
        return sets.stream().flatMap(set -> set.tools(vault, scope).stream()).toList();
    }

    private List<Tool> tools(Vault vault, Scope scope) {
        return switch (this) {
            case DEFAULT -> new DefaultTools(vault.provider(scope)).tools();
            case MEMGPT -> new MemGptTools(vault.provider(scope), vault.hosts()).tools();
            case PROVIDER -> new ProviderTools(vault, scope).tools();
            case GRAPH -> new GraphTools(vault.hosts().graph(scope)).tools();
        };
    }
}
