package dev.memwarden.app.documents.letters;

import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.text.Json;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Tells the person what their certificate says, and no more than it does. */
final class ErasureOutcome {
    private final Phrases phrases;
    private final Law law;

    ErasureOutcome(Phrases phrases, Law law) {
        this.phrases = phrases;
        this.law = law;
    }

    String erased() {
        return aboutTheData("outcome.erased");
    }

    String of(Certificate certificate, ZoneId zone) {
        if (certificate.outcome() == Certificate.Outcome.NOTHING_FOUND) {
            return aboutTheData("outcome.nothing");
        }
        JsonNode content = Json.mapper().readTree(certificate.json());
        Report.Counts counts = Json.mapper().treeToValue(content.path("counts"), Report.Counts.class);
        StringJoiner text = new StringJoiner(" ");
        text.add(certificate.outcome() == Certificate.Outcome.ERASED ? erased() : aboutTheData("outcome.partly"));
        count(text, "outcome.count", certificate.erased());
        counts.kept().stream()
                .filter(Report.Kept::legalGround)
                .forEach(kept -> text.add(
                        phrases.say("outcome.kept", kept.count(), kept.reason().replaceFirst("\\.$", ""))));
        count(text, "outcome.held", counts.held());
        count(
                text,
                "outcome.undecided",
                counts.undecided() + content.at("/checks/strays").size());
        count(
                text,
                "outcome.elsewhere",
                certificate.sources().stream().filter(one -> !one.cleaned()).count()
                        + (content.at("/checks/inSettings").asBoolean(false) ? 1 : 0));
        return text
                + certificate
                        .newestCopy()
                        .map(at -> "\n\n" + phrases.say("outcome.copies", phrases.date(LocalDate.ofInstant(at, zone))))
                        .orElse("");
    }

    private String aboutTheData(String key) {
        return phrases.say(law, key, phrases.say(law, "personal_data"));
    }

    private void count(StringJoiner text, String key, long count) {
        if (count > 0) {
            text.add(phrases.say(key, count));
        }
    }
}
