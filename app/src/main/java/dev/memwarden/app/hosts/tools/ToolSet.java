package dev.memwarden.app.hosts.tools;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.Project;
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
        return tools(named, vault, new Reach(vault.hosts(), scope, null));
    }

    /** The same for a server that was started in a project's folder, whose memory it searches too. */
    public static List<Tool> tools(Collection<ToolSet> named, Vault vault, Scope scope, Machine machine) {
        return tools(
                named,
                vault,
                new Reach(
                        vault.hosts(),
                        scope,
                        new Project(
                                vault.hosts(),
                                scope,
                                machine,
                                machine.folder("CLAUDE_PROJECT_DIR", machine.workingFolder()))));
    }

    private static List<Tool> tools(Collection<ToolSet> named, Vault vault, Reach reach) {
        Set<ToolSet> sets = new TreeSet<>(named);
        if (!sets.equals(Set.of(GRAPH))) {
            sets.add(DEFAULT);
        }
        return sets.stream().flatMap(set -> set.tools(vault, reach).stream()).toList();
    }

    private List<Tool> tools(Vault vault, Reach reach) {
        Scope scope = reach.user();
        return switch (this) {
            case DEFAULT -> new DefaultTools(vault, reach).tools();
            case MEMGPT -> new MemGptTools(vault.provider(scope), vault.hosts(), reach).tools();
            case PROVIDER -> new ProviderTools(vault, scope).tools();
            case GRAPH -> new GraphTools(vault.hosts().graph(scope)).tools();
        };
    }
}
