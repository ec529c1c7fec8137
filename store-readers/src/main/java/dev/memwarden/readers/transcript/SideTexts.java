package dev.memwarden.readers.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Tells the words in a line's other fields from its ids, codes and settings. */
final class SideTexts {
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "type|subtype|role|kind|source|operation|phase|mode|model"
                    + "|status|version|timestamp|cwd|encrypted_content|(?:.*S|s)ignature|(?:.*_)?(?:id|uuid)s?|.*(?:Id|Uuid|UUID|ID)s?");

    /** Two words, an e-mail address, a phone number or a script with no spaces. */
    private static final Pattern WORDS =
            Pattern.compile("[\\p{L}\\p{N}]\\p{P}?\\s++\\S|\\w@\\w|^\\+\\d{7}|[\\p{L}&&[^\\p{IsLatin}]]{2}");

    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:[\\d:.+Z-]+");
    private static final int SHORT = 200;

    private SideTexts() {}

    /** Whether the host needs the value of a field of this name as it is. */
    static boolean isBookkeeping(String field) {
        return BOOKKEEPING.matcher(field).matches();
    }

    static boolean isWords(String text) {
        return WORDS.matcher(text).find() && !TIME.matcher(text).matches();
    }

    /**
     * Hands out each text with its JSON pointer.
     *
     * @param isData whether a tool made it. Then the short values of one object or list belong together, as a row's do
     */
    static void find(
            JsonNode value,
            String pointer,
            boolean isData,
            Predicate<JsonNode> taken,
            BiConsumer<String, List<JsonNode>> visitor) {
        if (taken.test(value)) {
            return;
        }
        if (value.isString() && isWords(value.asString())) {
            visitor.accept(pointer, List.of(value));
        }
        List<JsonNode> row = new ArrayList<>();
        BiConsumer<String, JsonNode> child = (name, held) -> {
            if (!held.isString() || !isBookkeeping(name)) {
                if (isData
                        && held.isString()
                        && held.asString().length() < SHORT
                        && held.asString().indexOf('\n') < 0
                        && !taken.test(held)) {
                    row.addAll(Pieces.texts(held));
                } else {
                    find(
                            held,
                            pointer + "/" + (name.matches("[\\w$]{1,40}") ? name : name.hashCode()),
                            isData,
                            taken,
                            visitor);
                }
            }
        };
        value.forEachEntry(child);
        for (int at = 0; value.isArray() && at < value.size(); at++) {
            child.accept(Integer.toString(at), value.get(at));
        }
        if (row.stream().map(JsonNode::asString).anyMatch(SideTexts::isWords)) {
            visitor.accept(pointer, row);
        }
    }
}
