package dev.memwarden.readers.account;

import dev.memwarden.engine.connector.Account;
import dev.memwarden.engine.connector.Account.Fate;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.Limits;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sorts each text of a file's rows into read, passed over and unknown, and counts them by field. */
final class Fields {

    private record Step(String path, @Nullable String reason) {}

    static final String CREDENTIALS = "credentials";

    private static final Pattern NUMBER = Pattern.compile("\\d++");
    private static final Pattern NUMBER_OR_ID = Pattern.compile("\\b(?=[a-f]{0,11}\\d)[\\da-f]{1,12}\\b|\\d{1,19}");
    private static final int MAX_FIELDS = 2_000;
    private static final int MAX_STEPS = 8;
    private static final int MAX_DEPTH = Limits.JSON_DEPTH * 2;

    private final String format;
    private final Map<String, String> declared;
    private final Set<String> queues;
    private final Phrases queued = new Phrases();
    private final Taken taken;
    private final Sink sink;
    private final Map<Account, Long> counts = new LinkedHashMap<>();
    private final Set<String> unknownFields = new TreeSet<>();
    private final Map<List<String>, Step> steps = new HashMap<>();
    private final StringBuilder unknown = new StringBuilder();

    Fields(String format, Map<String, String> declared, Set<String> queues, Taken taken, Sink sink) {
        this.queues = queues;
        this.format = format;
        this.declared = declared;
        this.taken = taken;
        this.sink = sink;
    }

    /** What the format declares for this table or field, if anything. */
    @Nullable
    String reasonFor(String path, String name) {
        String reason = declared.getOrDefault(
                path, declared.get("*." + NUMBER.matcher(name).replaceAll("*")));
        return reason == null && Wording.isSecret(name) ? CREDENTIALS : reason;
    }

    /**
     * A row's unknown texts are stored together, so that a name leads to what is said beside it.
     *
     * @param reason why the whole row is passed over, if it is
     */
    void sort(String place, String path, JsonNode row, @Nullable String reason) {
        walk(path, "", row, taken.wasRejected(place) ? "in a rejected record" : reason, 0);
        if (!unknown.isEmpty()) {
            UnknownText.emit(sink, place, unknown.toString(), unknownFields, taken.scopeOf(place, row));
            unknown.setLength(0);
            unknownFields.clear();
        }
    }

    /** Tells the sink of the fields so far, and returns what became of their text. */
    Set<Fate> report() {
        Set<Fate> fates = EnumSet.noneOf(Fate.class);
        counts.forEach((account, count) -> {
            sink.account(account.counting(count));
            fates.add(account.fate());
        });
        counts.clear();
        return fates;
    }

    private void walk(String path, String name, JsonNode value, @Nullable String reason, int depth) {
        if (value.isArray()) {
            value.forEach(element -> walk(path, name, element, reason, depth + 1));
        } else if (value.isObject()) {
            value.forEachEntry((key, held) -> {
                Step step = step(path, key);
                String why = reason != null ? reason : step.reason;
                if (key.contains("@")) {
                    judge(step.path, "", key, why);
                }
                walk(step.path, key, held, why, depth + 1);
            });
        } else if (value.isString() || value.isBinary()) {
            String text = JsonValues.text(value);
            // Hermes and others put a mark before the JSON in a cell.
            String bare = text.startsWith("\0json:") ? text.substring("\0json:".length()) : text;
            JsonNode inner = depth < MAX_DEPTH && !bare.isEmpty() && "{[\"".indexOf(bare.charAt(0)) >= 0
                    ? JsonTrees.parseOrMissing(bare)
                    : value;
            if (value.isBinary() && (text.contains("\uFFFD") || text.chars().anyMatch(unit -> unit < '\t'))) {
                count(
                        path,
                        Format.DECODED.equals(reason) ? Fate.READ : Fate.PASSED_OVER,
                        Objects.requireNonNullElse(reason, "binary data"));
            } else if (!inner.isMissingNode() && !inner.equals(value)) {
                walk(path, name, inner, reason, depth + 1);
            } else {
                judge(path, name, text, reason);
            }
        }
    }

    /** Rows repeat their keys, and judging a key takes longer than judging most values. */
    private Step step(String path, String key) {
        if (steps.size() > MAX_FIELDS) {
            steps.clear();
        }
        return steps.computeIfAbsent(List.of(path, key), unused -> {
            String name = Wording.step(key);
            String inner = path.isEmpty()
                    ? name
                    : path.chars().filter(unit -> unit == '.').count() < MAX_STEPS ? path + "." + name : path;
            return new Step(inner, reasonFor(inner, name));
        });
    }

    private void judge(String path, String name, String text, @Nullable String reason) {
        if (!Wording.isText(name, text)) {
            if (CREDENTIALS.equals(reason)
                    && !text.isBlank()
                    && !taken.phrases().has(text)) {
                count(path, Fate.PASSED_OVER, CREDENTIALS);
            }
        } else if (Format.DECODED.equals(reason) || taken.phrases().has(text)) {
            count(path, Fate.READ, "");
        } else if (reason != null) {
            count(path, Fate.PASSED_OVER, reason);
        } else if (queues.contains(path.split("\\.", 2)[0]) && wasQueuedBefore(text)) {
            count(path, Fate.PASSED_OVER, "repeats an earlier row of a log or queue");
        } else {
            count(path, Fate.UNKNOWN, "");
            unknown.append(text).append('\n');
            if (unknownFields.size() < MAX_FIELDS) {
                unknownFields.add(path);
            }
        }
    }

    /** A log says the same thing thousands of times, with other times and ids. */
    private boolean wasQueuedBefore(String text) {
        String words = NUMBER_OR_ID.matcher(text).replaceAll("0");
        boolean before = queued.has(words);
        queued.add(words);
        return before;
    }

    private void count(String path, Fate fate, String reason) {
        Account account = new Account(Account.Kind.FIELD, format, path, fate, reason, 0);
        boolean listed = counts.size() < MAX_FIELDS || counts.containsKey(account);
        counts.merge(listed ? account : new Account(Account.Kind.FIELD, format, "*", fate, reason, 0), 1L, Long::sum);
    }
}
