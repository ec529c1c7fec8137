package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Procedural memory: playbooks, tool schemas and examples. Storing a name again with new text makes a new version. */
public final class Skills {
    private static final Pattern NAME =
            Pattern.compile("name:\\s*([\"']?)([a-z0-9](?:[a-z0-9-]{0,62}[a-z0-9])?)\\1\\s*(?:#.*)?");

    private final AgentAccess access;
    private final AgentRecall recall;

    public Skills(AgentAccess access, AgentRecall recall) {
        this.access = access;
        this.recall = recall;
    }

    /** Stores a SKILL.md, whose front matter gives its name and description. */
    public WriteResult putSkill(String markdown) {
        List<String> frontMatter = frontMatter(markdown);
        Optional<String> name = frontMatter.stream()
                .map(NAME::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(2))
                .findFirst();
        if (name.isEmpty() || frontMatter.stream().noneMatch(line -> line.startsWith("description:"))) {
            throw VaultException.badInput("A SKILL.md starts with front matter between two lines of ---, holding a "
                    + "description, and a name of up to 64 lower-case letters, digits and hyphens.");
        }
        return put(Kinds.SKILL, name.get(), markdown);
    }

    /** Stores each tool of an MCP tool definition, a {@code tools/list} result or an OpenAPI document, JSON or YAML. */
    public List<WriteResult> putTools(String document) {
        List<WriteResult> results = new ArrayList<>();
        ToolSchemas.read(document).forEach((name, text) -> results.add(put(Kinds.TOOL, name, text)));
        return results;
    }

    /** Stores a worked example: a request, and how it was rightly handled. */
    public WriteResult putExample(String name, String request, String response) {
        if (name.isBlank() || request.isBlank() || response.isBlank()) {
            throw VaultException.badInput("An example needs a name, a request and a response.");
        }
        return put(Kinds.EXAMPLE, name, "Request: " + request + "\nResponse: " + response);
    }

    /** The current version of a skill. */
    public Optional<Memory> skill(String name) {
        return access.serve(sql -> current(sql, Kinds.SKILL, name).stream().toList()).stream()
                .findFirst();
    }

    /**
     * The skills, tools and examples that match what the user wants done, whole and best first.
     *
     * @throws VaultException if the limit is not from 1 to 1,000
     */
    public List<Memory> matching(String intent, int limit) {
        return recall.relevant(
                Query.of(intent).withTier(Tier.PROCEDURAL).withLimit(limit).withArchived(true));
    }

    private static List<String> frontMatter(String markdown) {
        List<String> lines = markdown.replace("\uFEFF", "")
                .stripLeading()
                .lines()
                .map(String::stripTrailing)
                .toList();
        int end = lines.indexOf("---") == 0 ? lines.subList(1, lines.size()).indexOf("---") : -1;
        return end < 0 ? List.of() : lines.subList(1, end + 1);
    }

    private WriteResult put(String kind, String name, String text) {
        return access.untilNoConflict(() -> {
            Optional<String> old = access.read(sql -> current(sql, kind, name)).map(MemoryRow::id);
            Draft draft = access.afresh(Draft.of(Tier.PROCEDURAL, kind, text))
                    .withScope(access.scope())
                    .withKey(name)
                    .withOrigin(kind.equals(Kinds.TOOL) ? Origin.TOOL : Origin.AGENT)
                    .replacing(old.orElse(null));
            WriteHook unchanged = AgentAccess.onlyWhile(
                    sql -> current(sql, kind, name).map(MemoryRow::id).equals(old));
            return access.write(List.of(draft), unchanged).get(0);
        });
    }

    private Optional<MemoryRow> current(Sql sql, String kind, String name) {
        return access.current(sql, kind, name).stream().reduce((earlier, later) -> later);
    }
}
