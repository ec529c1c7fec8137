package dev.memwarden.engine.privacy.requests;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.Decision;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A data subject's request.
 *
 * @param id random
 * @param extension why the deadline was extended; null if it was not
 */
public record Request(
        @JsonProperty("id") String id,
        @JsonProperty("intake") Intake intake,
        @JsonProperty("identity") @Nullable IdentityCheck identity,
        @JsonProperty("extension") @Nullable String extension,
        @JsonProperty("approval") @Nullable Approval approval,
        @JsonProperty("closing") @Nullable Closing closing,
        @JsonProperty("file") CaseFile file) {
    /** Format 1 stored no file, and its restart counted from the day of the identity check. */
    public Request {
        if (file == null) {
            file = identity != null && identity.restartsClock
                    ? CaseFile.EMPTY.pausing(
                            new CaseFile.Pause(CaseFile.Question.IDENTITY, intake.received, identity.on))
                    : CaseFile.EMPTY;
        }
    }

    /**
     * What was asked, and by whom.
     *
     * @param reference the organisation's own; blank to have one made
     * @param subject {@link Subject#NOBODY} once the person has been erased
     */
    public record Intake(
            @JsonProperty("reference") String reference,
            @JsonProperty("right") Right right,
            @JsonProperty("law") Law law,
            @JsonProperty("received") LocalDate received,
            @JsonProperty("subject") Subject subject,
            @JsonProperty("ground") String ground) {
        public Intake about(Subject person) {
            return new Intake(reference, right, law, received, person, ground);
        }
    }

    /**
     * How the person's identity was checked. Never keep the proof itself.
     *
     * @param restartsClock whether the clock had waited for it
     */
    public record IdentityCheck(
            @JsonProperty("method") String method,
            @JsonProperty("checker") String checker,
            @JsonProperty("on") LocalDate on,
            @JsonProperty("restartsClock") boolean restartsClock) {}

    /**
     * An erasure that waits for, or has, a second officer's approval.
     *
     * @param digest of the exact list of items; any change to it voids the approval
     * @param proposer the key slot of the first officer
     * @param approver the name of the second; null until they approve
     */
    public record Approval(
            @JsonProperty("digest") String digest,
            @JsonProperty("decisions") Map<String, Decision> decisions,
            @JsonProperty("proposer") String proposer,
            @JsonProperty("approver") @Nullable String approver) {}

    /** How and when it ended. The note is the outcome, or the reason for a refusal. */
    public record Closing(
            @JsonProperty("on") LocalDate on,
            @JsonProperty("refused") boolean refused,
            @JsonProperty("note") String note) {
        /** The note of a request whose erasure was applied again after a restore, and so has no certificate here. */
        public static final String FROM_LEDGER = "Erased; applied again from the ledger";
    }

    /** Where a request stands. */
    public enum State {
        RECEIVED,
        IDENTITY_CHECKED,
        AWAITING_APPROVAL,
        APPROVED,
        COMPLETED,
        REFUSED
    }

    public State state() {
        if (closing != null) {
            return closing.refused ? State.REFUSED : State.COMPLETED;
        }
        if (approval != null) {
            return approval.approver == null ? State.AWAITING_APPROVAL : State.APPROVED;
        }
        return identity == null ? State.RECEIVED : State.IDENTITY_CHECKED;
    }

    public boolean open() {
        return closing == null;
    }

    /** False once the person has been erased. */
    public boolean namesPerson() {
        return !intake.subject.all().isEmpty();
    }

    /** Whether it is open, and nobody has checked who is asking or said why that is not needed. */
    public boolean lacksIdentity() {
        return open() && identity == null && file.unchecked() == null && !intake.law.treatsAsOptOut(intake.right);
    }

    public Request proposing(@Nullable Approval value) {
        return new Request(id, intake, identity, extension, value, closing, file);
    }

    Request with(Intake value) {
        return new Request(id, value, identity, extension, approval, closing, file);
    }

    Request with(CaseFile value) {
        return new Request(id, intake, identity, extension, approval, closing, value);
    }

    Request identified(@Nullable IdentityCheck value) {
        return new Request(id, intake, value, extension, approval, closing, file);
    }

    Request extended(String reason) {
        return new Request(id, intake, identity, reason, approval, closing, file);
    }

    Request closed(Closing value) {
        return new Request(
                id,
                intake,
                identity,
                extension,
                null,
                value,
                file.withReview(Map.of()).withSealed(null));
    }

    Request reopened() {
        return new Request(id, intake, identity, extension, null, null, file);
    }

    /** With its free text cleaned, and another subject. */
    Request cleaned(UnaryOperator<String> clean, Subject subject) {
        String reference =
                clean.apply(intake.reference).equals(intake.reference) ? intake.reference : Cases.referenceFor(id);
        return new Request(
                id,
                new Intake(reference, intake.right, intake.law, intake.received, subject, clean.apply(intake.ground)),
                identity == null
                        ? null
                        : new IdentityCheck(
                                clean.apply(identity.method),
                                clean.apply(identity.checker),
                                identity.on,
                                identity.restartsClock),
                extension == null ? null : clean.apply(extension),
                approval == null || subject.all().isEmpty() ? null : cleaned(approval, clean),
                closing == null ? null : new Closing(closing.on, closing.refused, clean.apply(closing.note)),
                file.cleaned(clean));
    }

    private static @Nullable Approval cleaned(Approval approval, UnaryOperator<String> clean) {
        boolean names = approval.decisions.values().stream()
                .anyMatch(one -> !clean.apply(one.text()).equals(one.text()));
        return names ? null : approval;
    }
}
