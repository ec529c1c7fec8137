package dev.memwarden.readers.openai;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.Blanks;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import dev.memwarden.readers.sqlite.StoreRows;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The sessions of the OpenAI Agents SDK. Each row is an item of the Responses API, and the tables may have any name. */
public final class AgentSessions extends SqliteStore {
    private static final String DATA = "message_data";
    /** The metadata that has the type of an item whose text was gathered from several fields. */
    private static final String ITEM = "item";

    private static final String SESSION = "session_id";

    public AgentSessions() {
        super("agents-sdk", "OpenAI Agents SDK sessions");
    }

    @Override
    public boolean matches(Content content) {
        return content.database()
                .filter(database -> !tablesOf(database).isEmpty())
                .isPresent();
    }

    @Override
    public void read(Reading reading) {
        List<String> tables = tablesOf(reading.database());
        for (String table : tables) {
            eachRow(reading, table, (place, locator, row) -> {
                JsonNode item = JsonValues.parsed(row.path(DATA));
                if (!item.isObject()) {
                    reading.sink().reject(place, "The item is not a JSON object.");
                } else if (item.has("__enc__")) {
                    reading.sink().skip("encrypted item");
                    reading.sink().partial("Some items are encrypted with the application's key, and cannot be read.");
                } else {
                    Draft draft = draft(item);
                    emit(
                            reading,
                            place,
                            locator,
                            draft.text(),
                            text -> draft.withSourceId(
                                            (tables.size() > 1 ? table + "/" : "") + JsonValues.text(row, "id"))
                                    .withScope(Scope.defaults().withSession(JsonValues.first(row, SESSION)))
                                    .withCreatedAt(reading.time(row, "created_at")));
                }
            });
        }
    }

    @Override
    public boolean cutsRecords() {
        return true;
    }

    @Override
    public boolean canCut(Entry record) {
        return record.draft().kind().equals(Kinds.TURN)
                && !record.draft().metadata().containsKey(ITEM);
    }

    @Override
    protected void cut(StoreRows rows, List<String> locator, String text) {
        rows.edit(locator.get(0), DATA, StoreRows.ROWID, List.of(locator.get(1)), json -> {
            ObjectNode item = (ObjectNode) json;
            blank(item);
            if (item.path("content").path(0) instanceof ObjectNode part) {
                part.put("text", text);
            } else {
                item.put(item.has("role") ? "content" : "output", text);
            }
        });
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY;
    }

    /** Items are blanked, since the API refuses a call with no output, and reasoning with no message after it. */
    @Override
    protected void remove(StoreRows rows, List<List<String>> locators) {
        locators.forEach(locator -> rows.edit(
                locator.get(0), DATA, StoreRows.ROWID, List.of(locator.get(1)), item -> blank((ObjectNode) item)));
    }

    @Override
    protected void removeSessions(StoreRows rows, Set<String> sessions) {
        ForeignDatabase database = rows.database();
        Set<String> own = new HashSet<>(tablesOf(database));
        own.addAll(List.of(
                "agent_sessions",
                "message_structure",
                "turn_usage",
                "branch_reservations",
                "session_clear_generations"));
        for (String table : tablesOf(database)) {
            database.each(
                    "SELECT \"table\" FROM pragma_foreign_key_list(?)",
                    parent -> own.add(JsonValues.text(parent, "table")),
                    table);
        }
        own.forEach(table -> rows.delete(table, SESSION, sessions));
    }

    private static List<String> tablesOf(ForeignDatabase database) {
        return database.tables().stream()
                .filter(table -> database.has(table, "id", SESSION, DATA))
                .toList();
    }

    private static Draft draft(JsonNode item) {
        String type = JsonValues.text(item, "type");
        if (item.has("role")) {
            String refusal =
                    Messages.joined(item.path("content").valueStream().map(part -> JsonValues.text(part, "refusal")));
            Messages.Parts parts = Messages.Parts.of(item.path("content"), item.path("tool_calls"));
            String said = Messages.joined(Stream.of(parts.said(), refusal));
            return new Messages.Parts(said, parts.calls(), parts.thought()).draft(JsonValues.first(item, "role"));
        }
        if (type.equals("reasoning")) {
            String thought = Messages.joined(
                    Stream.of(Messages.text(item.path("summary")), Messages.text(item.path("content"))));
            return Draft.of(Tier.EPISODIC, "thought", thought).withRole("assistant");
        }
        if (type.endsWith("_output")) {
            String text = Messages.text(item.path("output"));
            boolean plain = !text.isBlank() && (item.path("output").isString() || type.equals("function_call_output"));
            return Messages.with(Draft.turn("tool", text.isBlank() ? words(item) : text), ITEM, plain ? "" : type);
        }
        if (item.has("name") && !item.has("output")) {
            return Draft.of(
                            Tier.EPISODIC,
                            Kinds.TOOL_CALL,
                            item.has("arguments") || !words(item).equals(Mention.REDACTED)
                                    ? Messages.call(item)
                                    : Mention.REDACTED)
                    .withRole("assistant");
        }
        // A hosted tool's item holds its call and its results together.
        return Draft.turn(type.endsWith("_call") ? "tool" : null, words(item))
                .withMetadata(ITEM, type.isEmpty() ? "unknown" : type);
    }

    private static String words(JsonNode item) {
        return Messages.joined(
                Blanks.textsOf(item).map(text -> text.equals(Blanks.NO_ARGUMENTS) ? Mention.REDACTED : text));
    }

    private static void blank(ObjectNode item) {
        item.remove("encrypted_content");
        Blanks.of(item);
        if (item.path("content").isArray() && item.has("role")) {
            boolean answer = JsonValues.text(item, "role").equals("assistant");
            ArrayNode content = Blanks.parts(answer ? "output_text" : "input_text");
            if (answer) {
                ((ObjectNode) content.path(0)).putArray("annotations");
            }
            item.set("content", content);
        }
        if (item.path("output").isArray() && JsonValues.text(item, "type").equals("function_call_output")) {
            item.put("output", Mention.REDACTED);
        }
    }
}
