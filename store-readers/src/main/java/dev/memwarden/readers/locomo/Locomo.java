package dev.memwarden.readers.locomo;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Conversations in the shape of the LoCoMo benchmark. Its questions, summaries and observations are not turns. */
public final class Locomo extends Format {
    private static final Pattern SESSION = Pattern.compile("session_\\d{1,6}");

    public Locomo() {
        super("locomo", "LoCoMo conversations");
    }

    @Override
    public Erasing erasing() {
        return new Erasing.None("It is a data set, which no agent keeps.");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(
                record -> record.has("speaker_a") || record.path("conversation").has("speaker_a"));
    }

    @Override
    public void read(Reading reading) {
        reading.eachJson(Set.of(), item -> {
            JsonNode conversation =
                    item.value().has("conversation") ? item.value().path("conversation") : item.value();
            String named = JsonValues.first(item.value(), "sample_id");
            String sample = named != null ? named + "/" : item.index() > 0 ? item.index() + "/" : "";
            conversation.propertyNames().stream()
                    .filter(name -> SESSION.matcher(name).matches())
                    .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                    .forEach(session -> session(reading, item.place(), conversation, sample, session));
            item.value().path("qa").forEach(question -> reading.sink().skip("question"));
        });
    }

    private static void session(Reading reading, String place, JsonNode conversation, String sample, String session) {
        int index = 0;
        for (JsonNode turn : conversation.path(session)) {
            String caption = JsonValues.text(turn, "blip_caption");
            String text = JsonValues.text(turn, "text") + (caption.isEmpty() ? "" : " [shares " + caption + "]");
            String id = JsonValues.first(turn, "dia_id");
            reading.emit(
                    place + ", " + session.replace('_', ' ') + ", turn " + ++index,
                    () -> Drafts.withRest(Draft.turn("user", text), turn, "text", "blip_caption", "dia_id", "speaker")
                            .withSourceId(id == null ? null : sample + id)
                            .withSpeaker(JsonValues.first(turn, "speaker"))
                            .withScope(Scope.ofUser(JsonValues.first(turn, "speaker"))
                                    .withSession(sample + session))
                            .withCreatedAt(reading.time(conversation, session + "_date_time")));
        }
    }

    @Override
    public Map<String, String> passedOver() {
        return Map.of(
                "qa",
                "questions of the benchmark",
                "*.session_*_summary",
                "annotation of the benchmark",
                "session_summary",
                "annotation of the benchmark",
                "event_summary",
                "annotation of the benchmark",
                "observation",
                "annotation of the benchmark");
    }
}
