package dev.memwarden.engine.privacy.disclosure;

import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.subject.ThirdParties;
import dev.memwarden.engine.privacy.disclosure.Ruling.Action;
import dev.memwarden.engine.privacy.search.Match;
import org.jspecify.annotations.Nullable;

/**
 * One item of a disclosure review.
 *
 * @param ownAccount whether it is filed under the person's own user id
 * @param ruling null until an officer has made one
 * @param sourceWithheld whether it was inferred from something that is held back, and so could give that away
 */
public record Entry(
        Match match,
        boolean ownAccount,
        Proposal proposal,
        @Nullable Ruling ruling,
        boolean sourceWithheld) {
    public String id() {
        return match.memory().id();
    }

    public Action action() {
        if (ruling != null) {
            return ruling.action();
        }
        return sourceWithheld ? Action.WITHHOLD : proposal.action();
    }

    public boolean isGiven() {
        return action() == Action.DISCLOSE || action() == Action.REDACT;
    }

    /** Whether something is held back that no officer has looked at. */
    public boolean needsReview() {
        return ruling == null && action() != Action.DISCLOSE;
    }

    /** What the person reads; empty if the item is not given. */
    public String text() {
        return switch (action()) {
            case DISCLOSE -> PiiFinder.maskCredentials(match.memory().text());
            case REDACT -> ruling == null ? proposal.redacted() : ruling.text();
            case WITHHOLD, SOMEONE_ELSES -> "";
        };
    }

    /** Why all or part of it is held back; empty if nothing is. */
    public String reason() {
        if (action() == Action.DISCLOSE || action() == Action.SOMEONE_ELSES) {
            return "";
        }
        if (ruling == null) {
            return (sourceWithheld && proposal.action() != Action.WITHHOLD
                            ? Proposal.Ground.SOURCE_WITHHELD
                            : proposal.ground())
                    .words();
        }
        Proposal.Ground ground =
                proposal.ground() == Proposal.Ground.SECRET ? proposal.ground() : Proposal.Ground.THIRD_PARTY;
        return ruling.reason().isEmpty() ? ground.words() : ruling.reason();
    }

    /** The ruling that does what is proposed. */
    public Ruling asProposed() {
        return action() == Action.WITHHOLD ? Ruling.withhold(reason()) : Ruling.REDACT;
    }

    /** Whether more of it is held back than the rules would cut from a text that repeats it. */
    boolean hidesMoreThanItsCuts() {
        return action() != Action.DISCLOSE && !text().equals(proposal.redacted()) && !saysNothing(proposal.redacted());
    }

    Entry withSourceWithheld(boolean value) {
        return new Entry(match, ownAccount, proposal, ruling, value);
    }

    /** A redaction is fixed as the officer saw it. One that cuts nothing discloses, and one that leaves nothing withholds. */
    Entry ruled(Ruling given) {
        Ruling fixed = given;
        if (given.action() == Action.REDACT) {
            String text = given.text().isBlank() ? proposal.redacted() : given.text();
            fixed = text.equals(match.memory().text())
                    ? Ruling.DISCLOSE
                    : saysNothing(text)
                            ? new Ruling(Action.WITHHOLD, "", given.reason())
                            : new Ruling(Action.REDACT, text, given.reason());
        }
        return new Entry(match, ownAccount, proposal, fixed, sourceWithheld);
    }

    static boolean saysNothing(String redacted) {
        return redacted.replace(ThirdParties.WITHHELD, "").codePoints().noneMatch(Character::isLetterOrDigit);
    }
}
