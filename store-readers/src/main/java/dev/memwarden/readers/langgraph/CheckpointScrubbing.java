package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.langgraph.CheckpointTables.ThreadKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes erased people out of what checkpoints hold beside their messages' words: state, settings and attachments. */
final class CheckpointScrubbing {
    /** The parts of a message that are in its record, and go or stay with that. */
    private static final Set<String> RECORDED =
            Set.of("id", "name", "content", "tool_calls", "tool_call_id", "artifact");

    private static final Set<String> RECORDED_IN_PART =
            Set.of("id", "tool_use_id", "text", "thinking", "reasoning", "input");

    private final Leftovers leftovers;
    /** Each checkpoint repeats the texts of the one before. */
    private final Map<String, List<Mention>> searched = new HashMap<>();

    private CheckpointScrubbing(Leftovers leftovers) {
        this.leftovers = leftovers;
    }

    static void scrub(CheckpointTables tables, Leftovers leftovers, Set<String> touched) {
        tables.threads().stream()
                .collect(Collectors.groupingBy(ThreadKey::id))
                .forEach((id, parts) -> new CheckpointScrubbing(leftovers).thread(tables, id, parts, touched));
    }

    private void thread(CheckpointTables tables, String id, List<ThreadKey> parts, Set<String> touched) {
        boolean theirs = names(id);
        boolean empty = true;
        for (ThreadKey key : parts) {
            SavedThread thread = SavedThread.read(tables, key, LangGraphCheckpoints::textOf, ReadFaults.IGNORED);
            String user = Objects.requireNonNullElse(thread.user(), "");
            theirs |= names(user);
            empty &= thread.records().isEmpty()
                    && thread.messages().stream()
                            .map(seen -> LangGraphCheckpoints.textOf(seen.what()))
                            .allMatch(text -> text.isBlank() || text.equals(Mention.REDACTED));
            CheckpointRows.change(tables, key, this::state, metadata -> settings(metadata, user), touched);
        }
        if (theirs && empty) {
            tables.delete(id);
            touched.addAll(tables.all());
        }
    }

    /** The thread's user and id are those of its records, so they stay for as long as one of those does. */
    private void settings(ObjectNode metadata, String user) {
        ObjectNode identity = metadata.deepCopy().retain("user_id", "thread_id");
        metadata.remove(identity.propertyNames());
        state(metadata);
        String named = JsonValues.text(identity, "user_id");
        if (!named.equals(user) && names(named)) {
            identity.put("user_id", Mention.REDACTED);
        }
        metadata.setAll(identity);
    }

    private void state(JsonNode channels) {
        StateWalk walk = StateWalk.of(channels);
        walk.values().stream().filter(found -> names(found.value())).forEach(StateValue.Found::blank);
        walk.messages().forEach(placed -> message(placed.message()));
        channels.forEach(this::dropKeys);
    }

    private boolean names(StateValue value) {
        return !leftovers.leaves(value.text())
                && Stream.of(value.text(), value.owners(), value.path(), value.fields())
                        .anyMatch(this::names);
    }

    private void message(Message message) {
        ObjectNode fields = message.fields();
        if (leftovers.leaves(LangGraphCheckpoints.textOf(message))) {
            return;
        }
        if (fields.has("artifact")) {
            ObjectNode artifact = Json.object().set("artifact", fields.path("artifact"));
            state(artifact);
            fields.setAll(artifact);
        }
        cutExcept(fields, RECORDED);
        fields.path("content").forEach(part -> cutExcept(part, RECORDED_IN_PART));
    }

    private void cutExcept(JsonNode value, Set<String> left) {
        if (value instanceof ObjectNode object) {
            List.copyOf(object.propertyNames()).stream()
                    .filter(name -> !left.contains(name))
                    .forEach(name -> object.set(name, cut(object.path(name))));
        }
    }

    private JsonNode cut(JsonNode value) {
        if (value.isString() && names(value.asString())) {
            return Json.array().stringNode(Mention.redact(value.asString(), mentions(value.asString())));
        }
        if (value instanceof ArrayNode list) {
            for (int at = 0; at < list.size(); at++) {
                list.set(at, cut(list.path(at)));
            }
        }
        cutExcept(value, Set.of());
        return value;
    }

    /** An entry that is filed under the person's name goes once nothing is left in it. */
    private void dropKeys(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.remove(object.properties().stream()
                    .filter(field -> names(field.getKey()) && StateWalk.isBlank(field.getValue()))
                    .map(Map.Entry::getKey)
                    .toList());
        }
        value.forEach(this::dropKeys);
    }

    private boolean names(String text) {
        return !mentions(text).isEmpty();
    }

    private List<Mention> mentions(String text) {
        return searched.computeIfAbsent(text, leftovers::in);
    }
}
