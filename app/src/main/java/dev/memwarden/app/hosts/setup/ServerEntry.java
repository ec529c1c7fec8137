package dev.memwarden.app.hosts.setup;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Our entry among a host's MCP servers. */
record ServerEntry(String section, ObjectNode entry) implements Edit {
    @Override
    public String apply(String text) {
        return new JsonText(text).put(path(), entry).text();
    }

    @Override
    public String revert(String text, String original) {
        JsonText json = new JsonText(text).remove(path());
        List<String> servers = List.of(section);
        boolean sectionIsOurs = new JsonText(original).get(servers).isMissingNode();
        return (sectionIsOurs && json.isEmpty(servers) ? json.remove(servers) : json).text();
    }

    private List<String> path() {
        return List.of(section, "memwarden");
    }
}
