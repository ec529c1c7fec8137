package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.text.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Our hooks in a host's settings. They are known by the key file that they name, which no other hook does. */
record HookEntries(Launch launch, Shell shell, List<String> events, int timeout) implements Edit {
    private static final String HOOKS = "hooks";
    private static final int TIMEOUT_SECONDS = 30;

    /**
     * @param asShellLine whether the command holds its arguments. Cursor, VS Code and older releases of Claude Code load
     *     these hooks too, and drop {@code args}. On Windows they differ in their shell, so that no line suits all
     */
    static HookEntries ofClaudeCode(Launch launch, boolean asShellLine) {
        List<String> events = List.of("Stop", "PreCompact", "UserPromptSubmit", "SessionStart");
        return new HookEntries(launch, asShellLine ? Shell.POSIX : Shell.NONE, events, TIMEOUT_SECONDS);
    }

    static HookEntries ofCodex(Launch launch, Shell shell) {
        return new HookEntries(launch, shell, List.of("Stop", "UserPromptSubmit", "SessionStart"), TIMEOUT_SECONDS);
    }

    /** No SessionStart: without a terminal its context goes before the prompt, and a resumed session drops both. */
    static HookEntries ofGemini(Launch launch, Shell shell) {
        int millis = TIMEOUT_SECONDS * 1000;
        return new HookEntries(launch, shell, List.of("AfterAgent", "BeforeAgent"), millis);
    }

    @Override
    public String apply(String text) {
        ObjectNode group = group();
        JsonText json = new JsonText(text);
        for (String event : events) {
            List<String> path = List.of(HOOKS, event);
            if (json.get(path).valueStream().noneMatch(group::equals)) {
                // Last, since Codex knows the hooks that the user has approved by their places.
                json = withoutOurs(json, event).add(path, group);
            }
        }
        return json.text();
    }

    @Override
    public boolean isIn(String text) {
        JsonText json = new JsonText(text);
        List<JsonNode> working = List.of(group(), group(Shell.NONE));
        return events.stream()
                .allMatch(event -> json.get(List.of(HOOKS, event)).valueStream().anyMatch(working::contains));
    }

    @Override
    public String revert(String text, String original) {
        JsonText json = new JsonText(text);
        JsonText before = new JsonText(original);
        for (String event : events) {
            json = prune(withoutOurs(json, event), List.of(HOOKS, event), before);
        }
        return prune(json, List.of(HOOKS), before).text();
    }

    /** Where ours stands among the groups of that event, or will once it is added. */
    int position(String text, String event) {
        return new JsonText(apply(text))
                .get(List.of(HOOKS, event))
                .valueStream()
                .toList()
                .indexOf(group());
    }

    ObjectNode group() {
        return group(shell);
    }

    private ObjectNode group(Shell runBy) {
        ObjectNode hook = Json.object().put("type", "command");
        if (runBy == Shell.NONE) {
            hook.setAll(launch.json("hook"));
        } else {
            hook.put("command", runBy.line(launch.line("hook")));
        }
        ObjectNode group = Json.object();
        group.putArray(HOOKS).add(hook.put("timeout", timeout));
        return group;
    }

    private JsonText withoutOurs(JsonText settings, String event) {
        List<String> path = List.of(HOOKS, event);
        JsonText json = settings.removeItems(
                path,
                group -> !group.path(HOOKS).isEmpty()
                        && group.path(HOOKS).valueStream().allMatch(this::isOurs));
        // The user may have put hooks of their own into our group.
        for (int group = 0; group < json.get(path).size(); group++) {
            json = json.removeItems(List.of(HOOKS, event, Integer.toString(group), HOOKS), this::isOurs);
        }
        return json;
    }

    private boolean isOurs(JsonNode hook) {
        String keyFile = launch.keyFile().toString();
        return hook.path("command").stringValue("").contains("--key-file " + shell.quoted(keyFile))
                || hook.path("args").valueStream().anyMatch(argument -> keyFile.equals(argument.stringValue("")));
    }

    private static JsonText prune(JsonText json, List<String> path, JsonText before) {
        return json.isEmpty(path) && before.get(path).isMissingNode() ? json.remove(path) : json;
    }
}
