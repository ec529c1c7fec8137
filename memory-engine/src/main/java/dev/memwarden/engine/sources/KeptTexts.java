package dev.memwarden.engine.sources;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.text.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether a mention in a source stands inside one of some memories. It goes by the words around the mention,
 * never by the mention alone, and compares only letters and digits, which no format's quoting changes.
 */
final class KeptTexts {
    private static final int SIDE = 60;
    private static final int RAW_SIDE = 8 * SIDE;
    private static final int KEY = 12;
    private static final int TELLING = 6;
    private static final int RECORD = 2000;
    private static final Pattern OTHER = Pattern.compile("[^\\p{L}\\p{N}]+");

    private static final Pattern FIELD_BORDER = Pattern.compile("[\"',;:\t\n\r|¦]+");

    private final Set<String> passages = new HashSet<>();
    private final Set<String> openings = new HashSet<>();
    private final Set<Set<String>> shortRecords = new HashSet<>();
    private final Set<String> bare = new HashSet<>();
    private final Map<String, Set<Integer>> lengthsByStart = new HashMap<>();

    KeptTexts(Collection<Memory> memories, SubjectMatcher matcher) {
        for (Memory memory : memories) {
            String opening = letters(Texts.head(memory.text(), RAW_SIDE));
            index(openings, opening.substring(0, Math.min(SIDE, opening.length())));
            if (opening.length() < SIDE) {
                String user = memory.scope().user();
                String tag = user.equals(Scope.DEFAULT) ? Objects.requireNonNullElse(memory.sourceId(), "") : user;
                shortRecords.add(fieldsOf(memory.text() + "\n" + tag));
            }
            Stream.concat(Stream.of(memory.text()), Fields.of(memory).stream())
                    .flatMap(String::lines)
                    .forEach(line -> matcher.find(line).forEach(mention -> add(line, mention)));
        }
    }

    boolean covers(String text, Mention mention) {
        if (lengthsByStart.isEmpty() && bare.isEmpty()) {
            return false;
        }
        String before = letters(text.substring(Math.max(0, mention.start() - RAW_SIDE), mention.start()));
        String own = letters(text.substring(mention.start(), mention.end()));
        String around = before
                + own
                + letters(text.substring(mention.end(), Math.min(text.length(), mention.end() + RAW_SIDE)));
        if (holds(passages, around, before.length(), before.length() + own.length())) {
            return true;
        }
        // A field, such as the user, has no words around it, and belongs to the record whose text is beside it.
        if (!isField(text, mention)) {
            return false;
        }
        String record = recordAround(text, mention);
        String letters = letters(record);
        return holds(openings, letters, letters.length(), 0) || isShortRecord(fieldsOf(record), own);
    }

    /** A text of a word or two could stand anywhere, so it must fill its fields, beside the record's user or id. */
    private boolean isShortRecord(Set<String> fields, String mention) {
        return shortRecords.stream()
                .filter(kept -> kept.size() > 1 ? fields.containsAll(kept) : fields.equals(kept))
                .anyMatch(kept -> kept.stream().anyMatch(field -> field.contains(mention)));
    }

    private static Set<String> fieldsOf(String record) {
        return FIELD_BORDER
                .splitAsStream(record)
                .map(KeptTexts::letters)
                .filter(field -> !field.isEmpty())
                .collect(Collectors.toSet());
    }

    /** Whether one of the memories has just this in a field. */
    boolean isField(String text, Mention mention) {
        return bare.contains(letters(text.substring(mention.start(), mention.end())));
    }

    private void add(String line, Mention mention) {
        String before = letters(line.substring(Math.max(0, mention.start() - RAW_SIDE), mention.start()));
        String own = letters(line.substring(mention.start(), mention.end()));
        String after = letters(line.substring(mention.end(), Math.min(line.length(), mention.end() + RAW_SIDE)));
        String passage = before.substring(Math.max(0, before.length() - SIDE))
                + own
                + after.substring(0, Math.min(SIDE, after.length()));
        if (passage.length() >= Math.max(KEY, own.length() + TELLING)) {
            index(passages, passage);
        } else {
            bare.add(own);
        }
    }

    private void index(Set<String> set, String value) {
        if (value.length() >= KEY) {
            set.add(value);
            lengthsByStart
                    .computeIfAbsent(value.substring(0, KEY), any -> new HashSet<>())
                    .add(value.length());
        }
    }

    /** Whether one of the set stands in the text, starting no later than one place and ending no earlier than another. */
    private boolean holds(Set<String> set, String text, int lastStart, int firstEnd) {
        for (int start = 0; start <= lastStart && start + KEY <= text.length(); start++) {
            for (int length : lengthsByStart.getOrDefault(text.substring(start, start + KEY), Set.of())) {
                int end = start + length;
                if (end >= firstEnd && end <= text.length() && set.contains(text.substring(start, end))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Its line or, where that holds little else, as in indented JSON, all between the nearest braces. */
    private static String recordAround(String text, Mention mention) {
        int from = Math.max(0, mention.start() - RECORD);
        String near = text.substring(from, Math.min(text.length(), mention.end() + RECORD));
        int at = mention.start() - from;
        String line = between(near, at, '\n', '\n');
        return line.strip().matches("\"[^\"]*\": ?\"[^\"]*\",?")
                ? between(near, at, '{', '}')
                : line.contains(" ¦ ") ? near : line;
    }

    private static String between(String text, int at, char open, char close) {
        int end = text.indexOf(close, at);
        return text.substring(text.lastIndexOf(open, at) + 1, end < 0 ? text.length() : end);
    }

    private static String letters(String text) {
        return OTHER.matcher(SubjectMatcher.fold(text)).replaceAll("");
    }
}
