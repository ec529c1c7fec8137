package dev.memwarden.readers.transcript;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Collects the records of one line. Each is made from the line's own nodes, which is how an erasure finds it again. */
public final class Pieces {
    /** The kind of text that the host inserted: reminders, commands and their output. */
    public static final String NOTICE = "notice";

    private static final int LONGEST = 1_000_000;

    private final List<Piece> all = new ArrayList<>();
    private final Set<JsonNode> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean copies;
    private String whyEmpty = "bookkeeping";

    /** A line that is passed over, for that reason. */
    public static Pieces none(String why) {
        return new Pieces().ifEmpty(why);
    }

    public static Draft notice(String text) {
        return Draft.of(Tier.EPISODIC, NOTICE, text).withRole("system").withOrigin(Origin.TOOL);
    }

    public static Draft thought(String text) {
        return Draft.of(Tier.EPISODIC, "thought", text).withRole("assistant");
    }

    public static Draft summary(String text) {
        return Draft.of(Tier.EPISODIC, Kinds.SUMMARY, text).withRole("system");
    }

    public static Draft attachment(String text) {
        return Draft.of(Tier.EPISODIC, "attachment", text).withOrigin(Origin.DOCUMENT);
    }

    public static Draft result(String text) {
        return Draft.turn("tool", text);
    }

    /** The strings of a message's content: itself, or the {@code text} of each part. */
    public static List<JsonNode> texts(JsonNode content) {
        return (content.isArray() ? content.valueStream() : Stream.of(content))
                .map(part -> part.isObject() ? part.path("text") : part)
                .filter(text -> !JsonValues.text(text).isBlank())
                .toList();
    }

    public Pieces ifEmpty(String why) {
        whyEmpty = why;
        return this;
    }

    /** What is added from now on is stored only if the file has those words nowhere else. */
    public Pieces copies(boolean value) {
        copies = value;
        return this;
    }

    /** A record of the content's texts, if it has any. A draft's own id must start with "#"; see {@link #identify}. */
    public Pieces add(JsonNode content, Function<String, Draft> record) {
        List<JsonNode> texts = texts(content);
        return add(record.apply(Messages.joined(texts.stream().map(JsonValues::text))), texts);
    }

    /** A record that stands for all of these values. */
    public Pieces add(Draft draft, List<JsonNode> values) {
        taken.addAll(values);
        return put(draft, values.stream().map(Piece.Source::of).toList());
    }

    /** A record of some parts of a string, whose other parts are someone else's words. */
    public Pieces addParts(Draft draft, JsonNode value, List<String> parts) {
        taken.add(value);
        String whole = JsonValues.text(value);
        return put(
                draft, parts.stream().map(part -> new Piece.Source(whole, part)).toList());
    }

    public Pieces addPart(JsonNode value, String part, Function<String, Draft> record) {
        return addParts(record.apply(part.strip()), value, List.of(part.strip()));
    }

    /** A call, which has its name beside its arguments. */
    public Pieces addCall(JsonNode call, UnaryOperator<Draft> details) {
        JsonNode arguments = Stream.of("arguments", "args", "input", "action")
                .map(call::path)
                .filter(value -> !JsonValues.text(value).isBlank())
                .findFirst()
                .orElse(call.path("name"));
        String text = call.has("name")
                ? Messages.call(call)
                : JsonValues.text(call, "type") + " " + JsonValues.text(arguments);
        return add(
                details.apply(Draft.of(Tier.EPISODIC, Kinds.TOOL_CALL, text).withRole("assistant")),
                List.of(arguments));
    }

    /** These are the host's own text, or copies that it made. */
    public Pieces passOver(JsonNode... values) {
        taken.addAll(List.of(values));
        return this;
    }

    /** Adds the text in this field of the line that nothing has taken, unless the file has it elsewhere. */
    public Pieces addRest(JsonNode line, String field, Function<String, Draft> record) {
        return addRest(line.at(field), field, !field.isEmpty(), record);
    }

    /** Text in a place that the reader does not know is nobody's, but is screened and found like any other. */
    public Pieces addRest(JsonNode line) {
        return addRest(line, "", text -> notice(text).withOrigin(Origin.UNKNOWN));
    }

    /** The first record gets the line's id and the next ones a number as well. Without an id they all have none. */
    public Pieces identify(@Nullable String id) {
        int number = 0;
        for (int at = 0; at < all.size(); at++) {
            Piece piece = all.get(at);
            String own = piece.draft().sourceId();
            String suffix = own != null ? own : ++number == 1 ? "" : "#" + number;
            // What an erasure left of it is not the text that the vault kept, and so is another record.
            int cuts = piece.isVerbatim() ? 0 : piece.draft().text().split("\\[erased]", -1).length - 1;
            all.set(
                    at,
                    piece.with(piece.draft()
                            .withSourceId(id == null ? null : id + suffix + (cuts == 0 ? "" : "#cut-" + cuts))));
        }
        return this;
    }

    public Pieces map(UnaryOperator<Draft> details) {
        all.replaceAll(piece -> piece.with(details.apply(piece.draft())));
        return this;
    }

    public Pieces addAll(Pieces others) {
        all.addAll(others.all);
        taken.addAll(others.taken);
        return this;
    }

    /** The records that are neither copies nor erased. */
    public List<Draft> drafts() {
        return all.stream()
                .filter(piece -> !piece.copy() && !piece.isErased())
                .map(Piece::draft)
                .toList();
    }

    /** The records of side fields, which often repeat the others. */
    public List<Draft> sideDrafts() {
        return all.stream()
                .filter(piece -> piece.copy() && !piece.isErased())
                .map(Piece::draft)
                .toList();
    }

    List<Piece> all() {
        return all;
    }

    String whyEmpty() {
        return whyEmpty;
    }

    private Pieces put(Draft draft, List<Piece.Source> sources) {
        if (!draft.text().isBlank()) {
            all.add(new Piece(draft, sources, copies));
        }
        return this;
    }

    private Pieces addRest(JsonNode value, String pointer, boolean isData, Function<String, Draft> record) {
        boolean before = copies;
        copies = true;
        SideTexts.find(value, pointer, isData, taken::contains, (place, values) -> {
            String text = Messages.joined(values.stream().map(JsonValues::text));
            if (text.length() <= LONGEST || values.size() > 1) {
                add(record.apply(text).withSourceId("#" + place), values);
                return;
            }
            int end;
            for (int start = 0; start < text.length(); start = end) {
                int lineEnd = text.indexOf('\n', start + LONGEST);
                end = lineEnd < 0 ? text.length() : lineEnd;
                addPart(
                        values.get(0),
                        text.substring(start, end),
                        part -> record.apply(part).withSourceId(null));
            }
        });
        copies = before;
        return this;
    }
}
