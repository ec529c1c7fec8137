package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;

/** What the register accepts, and what the law allows of a request's clock. */
final class Rules {
    private static final int MAX_TEXT = 4000;
    private static final int MAX_OWNER = 200;
    private static final int MAX_LETTER = 40_000;

    private Rules() {}

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw VaultException.badInput(otherwise);
        }
    }

    static void intake(Request.Intake intake, LocalDate today) {
        require(!intake.received().isAfter(today), "The date received is in the future.");
        require(
                intake.reference().length() + intake.ground().length() <= MAX_TEXT,
                "The reference or the ground is too long.");
        require(
                intake.right() != Right.COMPLAINT || intake.law() == Law.UK_GDPR,
                "A complaint to the controller has a deadline only under the UK GDPR. Choose that law.");
    }

    static String owner(String name) {
        require(
                name.length() <= MAX_OWNER && Texts.isWellFormed(name),
                "An owner's name has at most " + MAX_OWNER + " characters.");
        return name.strip();
    }

    static String letter(String text) {
        require(
                !text.isBlank() && text.length() <= MAX_LETTER && Texts.isWellFormed(text),
                "A letter needs some text, of at most " + MAX_LETTER + " characters.");
        return text;
    }

    static void day(Request request, LocalDate day, LocalDate today) {
        require(!day.isAfter(today), "That day is in the future.");
        require(!day.isBefore(request.intake().received()), "That day is before the request was received.");
    }

    /** Refuses to stop the clock unless the law lets it wait for a question that was put on that day. */
    static void pause(Request request, CaseFile.Question question, LocalDate asked, Law.Deadline deadline) {
        Request.Intake intake = request.intake();
        boolean identity = question == CaseFile.Question.IDENTITY;
        require(
                intake.law().waitsFor(question, intake.right()),
                identity
                        ? "Under the " + intake.law().label() + ", this period runs whatever verification takes."
                        : "The clock waits for a clarification only in a request for access under the UK GDPR.");
        require(request.file().waiting().isEmpty(), "The clock is stopped already.");
        for (CaseFile.Pause earlier : request.file().pauses()) {
            require(
                    !identity || earlier.question() != question,
                    "The clock has waited for proof of identity once, and cannot do so again.");
            require(
                    earlier.answered() == null || !asked.isBefore(earlier.answered()),
                    "That day is within an earlier wait.");
        }
        require(!identity || request.identity() == null, "The identity has been checked, so the clock runs on.");
        require(!asked.isAfter(deadline.due()), "The deadline had passed by that day, so the clock cannot be stopped.");
        require(
                !identity || isPrompt(request, asked),
                "The clock waits for proof of identity only if it was asked for without undue delay: within "
                        + Deadlines.DAYS_TO_ASK_FOR_IDENTITY + " days of receipt.");
    }

    static boolean isPrompt(Request request, LocalDate day) {
        return !day.isAfter(request.intake().received().plusDays(Deadlines.DAYS_TO_ASK_FOR_IDENTITY));
    }
}
