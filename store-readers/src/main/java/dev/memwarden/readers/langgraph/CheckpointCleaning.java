package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.readers.langgraph.CheckpointTables.ThreadKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Takes messages and values out of all the saved states of a LangGraph thread, and leaves it able to resume. */
final class CheckpointCleaning {
    private final Set<String> messageIds = new HashSet<>();
    private final Set<String> messageTexts = new HashSet<>();
    private final Set<String> valueIds = new HashSet<>();
    private boolean anythingStays;

    private CheckpointCleaning() {}

    /** The locators are those of {@link LangGraphCheckpoints}. */
    static void remove(
            CheckpointTables tables,
            List<List<String>> locators,
            Consumer<Consumer<Entry>> others,
            Set<String> touched) {
        Map<String, CheckpointCleaning> threads = new HashMap<>();
        locators.forEach(locator -> threads.computeIfAbsent(locator.get(1), id -> new CheckpointCleaning())
                .add(locator));
        others.accept(entry -> {
            List<String> locator = entry.locator();
            CheckpointCleaning thread = locator.get(0).equals(tables.name()) ? threads.get(locator.get(1)) : null;
            if (thread != null) {
                // The same words may stand in a record that stays.
                thread.messageTexts.remove(locator.get(3));
                thread.anythingStays = true;
            }
        });
        for (ThreadKey key : tables.threads()) {
            CheckpointCleaning thread = threads.get(key.id());
            if (thread != null) {
                thread.clean(tables, key, touched);
            }
        }
    }

    private void add(List<String> locator) {
        if (locator.get(4).isEmpty()) {
            messageIds.add(locator.get(2));
            messageTexts.add(locator.get(3));
        } else {
            valueIds.add(locator.get(4));
        }
    }

    private void clean(CheckpointTables tables, ThreadKey key, Set<String> touched) {
        SavedThread thread = SavedThread.read(tables, key, LangGraphCheckpoints::textOf, ReadFaults.IGNORED);
        if (!anythingStays && thread.user() != null) {
            tables.delete(key.id());
            touched.addAll(tables.all());
            return;
        }
        Consumer<JsonNode> change = channels -> {
            StateWalk walk = StateWalk.of(channels);
            walk.values().stream()
                    .filter(found -> goes(found.value(), thread, key))
                    .forEach(StateValue.Found::blank);
            // From the end, so that the positions of the others hold.
            for (int at = walk.messages().size() - 1; at >= 0; at--) {
                remove(walk.messages().get(at));
            }
        };
        CheckpointRows.change(
                tables,
                key,
                change,
                metadata -> {
                    // The user is that of the records that stay.
                    JsonNode user = metadata.remove("user_id");
                    change.accept(metadata);
                    if (user != null) {
                        metadata.set("user_id", user);
                    }
                },
                touched);
    }

    private boolean goes(StateValue value, SavedThread thread, ThreadKey key) {
        List<StateValue> records = thread.recordsHolding(value);
        return (value.about().isEmpty() && messageTexts.contains(value.text()))
                || (!records.isEmpty()
                        && records.stream().allMatch(record -> valueIds.contains(record.idIn(key.namespace()))));
    }

    private void remove(StateWalk.Placed placed) {
        Message message = placed.message();
        boolean goes = message.id().isEmpty()
                ? messageTexts.contains(LangGraphCheckpoints.textOf(message))
                : messageIds.contains(message.id());
        if (goes && placed.slot().parent() instanceof ArrayNode list && !MessageBlanking.isPaired(message)) {
            list.remove(placed.slot().index());
        } else if (goes) {
            MessageBlanking.blank(message);
        }
    }
}
