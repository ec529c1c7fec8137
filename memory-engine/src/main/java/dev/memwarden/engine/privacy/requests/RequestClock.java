package dev.memwarden.engine.privacy.requests;

import static dev.memwarden.engine.privacy.requests.Rules.require;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.requests.CaseFile.Question;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stops, restarts and extends a request's clock, as far as its law allows. */
final class RequestClock {
    private final Deadlines deadlines;
    private final LocalDate today;

    RequestClock(Deadlines deadlines, LocalDate today) {
        this.deadlines = deadlines;
        this.today = today;
    }

    Request identified(Request old, String method, String checker, boolean restartsClock, LocalDate arrived) {
        Rules.day(old, arrived, today);
        Optional<CaseFile.Pause> wait = old.file().waiting().filter(one -> one.question() == Question.IDENTITY);
        if (wait.isEmpty() && restartsClock) {
            Rules.pause(old, Question.IDENTITY, old.intake().received(), deadlines.of(old));
            require(
                    Rules.isPrompt(old, arrived),
                    "The clock waits for proof of identity only if it was asked for without undue delay: within "
                            + Deadlines.DAYS_TO_ASK_FOR_IDENTITY
                            + " days of receipt. If it was, first record the day on which it was asked for.");
            wait = Optional.of(
                    new CaseFile.Pause(Question.IDENTITY, old.intake().received(), null));
        }
        Request checked = old.identified(new Request.IdentityCheck(method, checker, arrived, wait.isPresent()));
        return wait.map(one -> answered(checked, one, arrived)).orElse(checked);
    }

    Request paused(Request old, Question question, LocalDate asked) {
        Rules.day(old, asked, today);
        Rules.pause(old, question, asked, deadlines.of(old));
        return old.with(old.file().pausing(new CaseFile.Pause(question, asked, null)));
    }

    Request resumed(Request old, LocalDate answered) {
        Rules.day(old, answered, today);
        return answered(
                old,
                old.file().waiting().orElseThrow(() -> VaultException.badInput("The clock is not stopped.")),
                answered);
    }

    Request extended(Request old, String reason, @Nullable LocalDate until) {
        Law law = old.intake().law();
        LocalDate due = deadlines.of(old).due();
        require(
                law.allowsExtension(old.intake().right()),
                "Under the " + law.label() + ", this kind of request cannot be extended.");
        require(old.extension() == null, "This request has been extended already.");
        require(!today.isAfter(due), "The first period is over, so the deadline can no longer be extended.");
        require(until == null || law == Law.FADP, "The " + law.label() + " sets the new deadline itself.");
        require(until == null || until.isAfter(due), "The new deadline must be after " + due + ".");
        return old.extended(reason).with(old.file().withExtendedTo(until));
    }

    private static Request answered(Request request, CaseFile.Pause wait, LocalDate day) {
        require(!day.isBefore(wait.asked()), "That day is before the person was asked.");
        return request.with(request.file().pausing(new CaseFile.Pause(wait.question(), wait.asked(), day)));
    }
}
