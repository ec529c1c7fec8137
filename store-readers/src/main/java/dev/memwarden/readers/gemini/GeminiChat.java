package dev.memwarden.readers.gemini;

import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A conversation of Gemini CLI: a log to replay, an older file that is one object, a saved chat or a restore point. */
public final class GeminiChat extends TranscriptFormat {
    public GeminiChat() {
        super("gemini-chat", "Gemini CLI conversation", "messages", "history", "clientHistory");
    }

    /** The part of a prompt, as a hook is given it, that a person typed. */
    public static String typed(String prompt) {
        return GeminiMessage.typed(prompt);
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(record -> (record.has("sessionId") && record.has("projectHash"))
                || record.has("$rewindTo")
                || (JsonValues.text(record, "type").equals("gemini") && record.has("id") && record.has("content"))
                || Stream.of(record, record.at("/history/0"), record.at("/clientHistory/0"))
                        .anyMatch(turn -> JsonValues.text(turn, "role").matches("user|model")
                                && turn.path("parts").isArray()));
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        Replay replay = new Replay();
        survey(reading, replay::take);
        JsonNode header = reading.json().outline();
        Origin prompter = JsonValues.text(header, "kind").equals("subagent") ? Origin.AGENT : Origin.USER;
        return item -> {
            Pieces pieces = new Pieces();
            Replay.messagesOf(item.value()).forEach(message -> pieces.addAll(version(reading, item, message, replay)));
            JsonNode line = item.value();
            Pieces rest = new Pieces().addAll(pieces).copies(true);
            Pieces.texts(line.has("$set") ? line.at("/$set/summary") : line.path("summary"))
                    .forEach(text -> rest.add(text, Pieces::summary));
            line.at("/$patch/updates").forEach(update -> GeminiMessage.addParts(update.path("content"), "", rest));
            return rest.addRest(line)
                    .map(draft -> draft.withOrigin(draft.origin().atMost(prompter))
                            .withSourceId(
                                    draft.sourceId() == null || draft.sourceId().startsWith("#")
                                            ? null
                                            : draft.sourceId())
                            .withScope(Scope.defaults().withSession(JsonValues.first(header, "sessionId"))));
        };
    }

    /** A message is written again whenever it grows. What only an earlier version says was replaced. */
    private static Pieces version(Reading reading, JsonFile.Item item, JsonNode message, Replay replay) {
        String id = JsonValues.first(message, "id");
        boolean last = id == null || replay.isLastVersion(id, item);
        Status status = id != null && replay.isDropped(id) ? Status.DELETED : last ? Status.ACTIVE : Status.SUPERSEDED;
        return GeminiMessage.of(message, !last)
                .identify(last ? id : null)
                .map(draft ->
                        draft.withCreatedAt(reading.time(message, "timestamp")).withLifecycle(status));
    }
}
