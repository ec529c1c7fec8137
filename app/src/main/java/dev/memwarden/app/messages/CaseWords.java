package dev.memwarden.app.messages;

import dev.memwarden.engine.privacy.requests.CaseFile;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.LetterKind;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How the window and the command line word a request's file. */
public final class CaseWords {
    /** The {@link #facts} that hold what an officer typed, which may name someone. */
    public static final Set<String> TYPED = Set.of("Ground", "Identity", "Extended", "Closed");

    private CaseWords() {}

    /** What an officer is told before they erase someone whose requests for their data are open. */
    public static Optional<String> awaitingCopy(List<String> references) {
        return references.isEmpty()
                ? Optional.empty()
                : Optional.of("This person has also asked for their data (" + String.join(", ", references)
                        + "). Answer that first: after the erasure there is nothing to give.");
    }

    public static String inDays(long days) {
        return days == 0 ? "today" : days == 1 ? "tomorrow" : "in " + days + " days";
    }

    public static String person(Request request) {
        return request.intake().subject().all().stream().findFirst().orElse("(erased)");
    }

    public static String right(Right right, Law law) {
        return switch (right) {
            case ACCESS -> "Access";
            case RECTIFICATION -> "Rectification";
            case ERASURE -> "Erasure";
            case RESTRICTION -> law == Law.CCPA ? "Limit" : "Restriction";
            case PORTABILITY -> "Portability";
            case OBJECTION -> law == Law.CCPA ? "Opt-out" : "Objection";
            case COMPLAINT -> "Complaint";
        };
    }

    public static String kind(LetterKind kind) {
        return switch (kind) {
            case ACKNOWLEDGEMENT -> "Acknowledgement";
            case IDENTITY -> "Request for proof of identity";
            case CLARIFICATION -> "Request for clarification";
            case EXTENSION -> "Extension";
            case REPLY -> "Reply";
            case REFUSAL -> "Refusal";
            case NOTICE -> "Notice to a recipient";
            case RECORD -> "Article 30 record of a controller";
            case PROCESSOR_RECORD -> "Article 30 record of a processor";
        };
    }

    public static String language(String code) {
        return Locale.forLanguageTag(code).getDisplayLanguage(Locale.ENGLISH);
    }

    public static String question(CaseFile.Question question) {
        return question == CaseFile.Question.IDENTITY ? "Proof of identity" : "Clarification";
    }

    public static String letter(CaseFile.Letter letter) {
        return kind(letter.kind()) + " in " + language(letter.language())
                + (letter.sent() == null ? ", written " + letter.written() + ", not sent" : ", sent " + letter.sent());
    }

    /** What is known of the request, by name, leaving out what does not apply. */
    public static Map<String, String> facts(Requests.Standing standing) {
        Request request = standing.request();
        Request.Intake intake = request.intake();
        CaseFile file = request.file();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Request",
                right(intake.right(), intake.law()) + ", " + intake.law().label());
        facts.put("Received", intake.received().toString());
        facts.put("Due", due(standing));
        if (standing.unacknowledged()) {
            facts.put("Acknowledge by", String.valueOf(standing.acknowledgeBy()));
        }
        facts.put("Owner", file.owner().isEmpty() ? "Nobody" : file.owner());
        facts.put("Letters in", language(file.language()));
        facts.put("Ground", intake.ground());
        facts.put("Identity", identity(request));
        facts.put("Waits", file.pauses().stream().map(CaseWords::pause).collect(Collectors.joining("; ")));
        facts.put("Extended", Optional.ofNullable(request.extension()).orElse(""));
        if (!file.review().isEmpty()) {
            facts.put("Review", Texts.count(file.review().size(), "decision", "decisions") + " saved");
        }
        if (file.sealed() != null) {
            facts.put("Erased", "Under another request. This one keeps their identifiers, encrypted, until it closes.");
        }
        Optional.ofNullable(request.closing())
                .ifPresent(closing -> facts.put("Closed", closing.on() + ": " + closing.note()));
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    private static String due(Requests.Standing standing) {
        Law.Deadline deadline = standing.deadline();
        if (standing.paused()) {
            return deadline.due() + ", if the person answers today";
        }
        return deadline.due() + (deadline.due().equals(deadline.plain()) ? "" : ", moved from " + deadline.plain());
    }

    private static String identity(Request request) {
        Request.IdentityCheck check = request.identity();
        if (check != null) {
            return check.method() + " (" + check.checker() + ", " + check.on() + ")";
        }
        return request.file().unchecked() == null
                ? "Not checked"
                : "Not checked: " + request.file().unchecked();
    }

    private static String pause(CaseFile.Pause pause) {
        return question(pause.question()) + " asked for on " + pause.asked()
                + (pause.answered() == null ? ", no answer yet" : ", given " + pause.answered());
    }
}
