package dev.memwarden.readers.langgraph;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What a state holds beside its messages: one text, or the fields that say who someone is, with their short values.
 *
 * @param about who it belongs to, as the objects around it say
 * @param parts the path and the text of each of its values
 * @param telling whether it says enough to be a record, as a count or a status word does not
 */
public record StateValue(String path, String text, List<String> about, Set<String> parts, boolean telling) {
    /** A value, and where it stands in one saved state. */
    public record Found(StateValue value, List<StatePlace> slots) {
        public void blank() {
            slots.forEach(StatePlace::blank);
        }
    }

    static Found single(StatePlace slot, List<String> about, boolean telling) {
        return new Found(new StateValue(slot.path(), slot.text(), about, Set.of(partOf(slot)), telling), List.of(slot));
    }

    static Found several(String path, List<StatePlace> slots, List<String> about) {

        Set<String> parts = slots.stream().map(StateValue::partOf).collect(Collectors.toSet());
        return new Found(new StateValue(path, joined(about), about, parts, true), slots);
    }

    /** Made from its content, since a channel is used again and again, for one person after another. */
    public String idIn(String namespace) {
        String content = String.join("\0", path, text, owners(), fields());
        String channel = path.split("\\.", 2)[0];
        return namespace + "#" + channel + "@" + UUID.nameUUIDFromBytes(content.getBytes(StandardCharsets.UTF_8));
    }

    public String owners() {
        return joined(about);
    }

    /** The short values that go with a name, a line each; empty for a lone text. */
    public String fields() {
        return parts.stream()
                .filter(part -> !part.equals(path + "\0" + text))
                .map(part -> part.replace(".\0", ".#").replace("\0", ": "))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    /** A first name stands next to its surname, and whole names stand apart. */
    private static String joined(List<String> about) {
        StringBuilder text = new StringBuilder();
        boolean afterWord = false;
        for (String part : about) {
            boolean word = part.matches("[\\p{L}\\p{M}'’-]+");
            text.append(text.isEmpty() ? "" : word && afterWord ? " " : "; ").append(part);
            afterWord = word;
        }
        return text.toString();
    }

    /** Whether the other says all that this does, of the same people. */
    boolean isPartOf(StateValue other) {
        return other.parts.containsAll(parts) && other.about.containsAll(about);
    }

    private static String partOf(StatePlace slot) {
        return slot.path() + "\0" + slot.text();
    }
}
