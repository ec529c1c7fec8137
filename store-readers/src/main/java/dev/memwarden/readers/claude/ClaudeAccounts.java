package dev.memwarden.readers.claude;

import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Finds an export's users.json, which the present export keeps in a zip of its own. */
final class ClaudeAccounts {
    private static final String FILE = "users.json";
    private static final int LONGEST = 1 << 22;

    private ClaudeAccounts() {}

    /** The accounts by their ids. Like any file beside another, it is read only if the user named a folder or an archive. */
    static Map<String, JsonNode> near(Content content) {
        Map<String, JsonNode> accounts = new HashMap<>();
        Consumer<Input> read = file -> JsonTrees.parseOrMissing(file.textHead(LONGEST))
                .forEach(account -> accounts.put(JsonValues.text(account, "uuid"), account));
        content.sibling(FILE)
                .ifPresentOrElse(read, () -> content.input().inBundle(FILE).forEach(read));
        return accounts;
    }
}
