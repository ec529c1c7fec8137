package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.text.Folding;
import java.time.LocalDate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Narrows the register. A null part lets all through.
 *
 * @param owner in any letter case; empty for the requests that have none
 * @param dueBy the last day, inclusive
 */
public record RequestFilter(
        @Nullable State state,
        @Nullable String owner,
        @Nullable LocalDate dueBy) implements Predicate<Requests.Standing> {

    /** Each {@link Request.State}, and the wider groups that an officer asks for. */
    public enum State {
        OPEN,
        OVERDUE,
        PAUSED,
        RECEIVED,
        IDENTITY_CHECKED,
        AWAITING_APPROVAL,
        APPROVED,
        CLOSED,
        COMPLETED,
        REFUSED
    }

    @Override
    public boolean test(Requests.Standing standing) {
        return (state == null || isIn(state, standing))
                && (owner == null
                        || Folding.fold(owner.strip())
                                .equals(Folding.fold(standing.request().file().owner())))
                && (dueBy == null || !standing.deadline().due().isAfter(dueBy));
    }

    private static boolean isIn(State state, Requests.Standing standing) {
        return switch (state) {
            case OPEN -> standing.request().open();
            case CLOSED -> !standing.request().open();
            case OVERDUE -> standing.overdue();
            case PAUSED -> standing.paused();
            default -> standing.request().state() == Request.State.valueOf(state.name());
        };
    }
}
