package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parts of a memory, beside its text, in which a person can be named. */
public final class Fields {
    /** The metadata in which an imported message has the title of its chat. */
    public static final String TITLE = "conversation";

    private Fields() {}

    /** Empty if it is no message of a chat with a title. */
    public static String titleOf(Memory memory) {
        return memory.tier() == Tier.EPISODIC ? memory.metadata().getOrDefault(TITLE, "") : "";
    }

    /** Those that are the memory's own, since a title is the whole chat's. */
    public static List<String> withoutTitle(Memory memory) {
        List<String> fields = of(memory);
        fields.remove(titleOf(memory));
        return fields;
    }

    public static List<String> of(Memory memory) {
        return list(
                memory.scope(), memory.metadata(), memory.speaker(), memory.key(), memory.sourceId(), memory.role());
    }

    public static List<String> of(Draft draft) {
        return list(draft.scope(), draft.metadata(), draft.speaker(), draft.key(), draft.sourceId(), draft.role());
    }

    /** The text and the fields as one, parted so that no name can run from one into the next. */
    public static String joined(String text, List<String> fields) {
        return text + " ¦ x ¦ " + String.join(" ¦ x ¦ ", fields);
    }

    private static List<String> list(Scope scope, Map<String, String> metadata, @Nullable String... others) {
        List<String> fields = new ArrayList<>();
        for (String part : List.of(scope.app(), scope.tenant(), scope.user(), scope.agent(), scope.session())) {
            if (!part.equals(Scope.DEFAULT)) {
                fields.add(part);
            }
        }
        for (String other : others) {
            if (other != null) {
                fields.add(other);
            }
        }
        fields.addAll(metadata.keySet());
        fields.addAll(metadata.values());
        // A name split over two fields, such as first_name and last_name.
        String parts = metadata.entrySet().stream()
                .filter(field -> field.getKey().toLowerCase(Locale.ROOT).contains("name"))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining(" "));
        if (!parts.isEmpty()) {
            fields.add(parts);
        }
        return fields;
    }
}
