package dev.memwarden.engine.privacy.requests;

import java.time.LocalDate;

/** The law under which a request is made. {@link Deadlines} has each one's periods. */
public enum Law {
    GDPR("GDPR"),
    UK_GDPR("UK GDPR"),
    CCPA("CCPA"),
    FADP("Swiss FADP"),
    LGPD("LGPD");

    /**
     * When an answer is due.
     *
     * @param plain the day that the period ends, on which warnings are based
     * @param due the same day or, where the law moves it, the next working day
     */
    public record Deadline(LocalDate plain, LocalDate due) {}

    private final String label;

    Law(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Whether it gives 15 business days, and asks for no proof of identity: the CCPA's opt-outs and limits. */
    public boolean treatsAsOptOut(Right right) {
        return this == CCPA && (right == Right.OBJECTION || right == Right.RESTRICTION);
    }

    public boolean allowsExtension(Right right) {
        return this != LGPD && right != Right.COMPLAINT && !treatsAsOptOut(right);
    }

    /** Whether the clock may stop while the person is asked for this. */
    public boolean waitsFor(CaseFile.Question question, Right right) {
        return switch (question) {
            case IDENTITY -> (this == GDPR || this == UK_GDPR) && right != Right.COMPLAINT;
            case CLARIFICATION -> this == UK_GDPR && right == Right.ACCESS;
        };
    }
}
