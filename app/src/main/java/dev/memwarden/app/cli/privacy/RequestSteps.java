package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.privacy.requests.CaseFile;
import dev.memwarden.engine.privacy.requests.LetterKind;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands of {@code request} that move one request on. */
final class RequestSteps {
    private RequestSteps() {}

    /** One step in a request's life. */
    abstract static class Step extends VaultCommand {
        @Parameters(index = "0", paramLabel = "REF")
        private String reference = "";

        abstract Request take(Requests requests, String reference);

        @Override
        protected final int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            return RequestListing.print(
                    out(), List.of(requests.get(take(requests, reference).id())));
        }
    }

    /** A step that can be entered after the day on which it happened. */
    abstract static class DatedStep extends Step {
        @Option(names = "--on", paramLabel = "DATE", description = "The day it happened. Default: today.")
        private @Nullable LocalDate day;

        final LocalDate day(Requests requests) {
            return Objects.requireNonNullElse(day, requests.today());
        }
    }

    @Command(name = "identify", description = "Record how the person's identity was checked. A stopped clock runs on.")
    static final class Identify extends DatedStep {
        @Parameters(index = "1", paramLabel = "METHOD")
        private String method = "";

        @Option(
                names = "--restart-clock",
                description = "The proof was asked for at once, so count a GDPR deadline from its arrival.")
        private boolean restartsClock;

        @Override
        Request take(Requests requests, String reference) {
            return requests.checkIdentity(reference, method, restartsClock, day(requests));
        }
    }

    @Command(name = "pause", description = "Stop the clock while the person is asked a question, if the law allows it.")
    static final class Pause extends DatedStep {
        @Parameters(index = "1", paramLabel = "QUESTION", description = "identity or clarification.")
        private String question = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.pause(reference, Texts.constant(CaseFile.Question.class, question), day(requests));
        }
    }

    @Command(name = "resume", description = "The person has answered: let the clock run on.")
    static final class Resume extends DatedStep {
        @Override
        Request take(Requests requests, String reference) {
            return requests.resume(reference, day(requests));
        }
    }

    @Command(name = "sent", description = "Record that a letter went out.")
    static final class Sent extends DatedStep {
        @Parameters(index = "1", paramLabel = "KIND", description = "As for \"letter\".")
        private String kind = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.files().markSent(reference, Texts.constant(LetterKind.class, kind), day(requests));
        }
    }

    @Command(name = "extend", description = "Extend the deadline, with a reason.")
    static final class Extend extends Step {
        @Parameters(index = "1", paramLabel = "REASON")
        private String reason = "";

        @Option(names = "--until", paramLabel = "DATE", description = "The new deadline, under the FADP.")
        private @Nullable LocalDate until;

        @Override
        Request take(Requests requests, String reference) {
            return requests.extend(reference, reason, until);
        }
    }

    @Command(name = "note", description = "Add a note to a request.")
    static final class Note extends Step {
        @Parameters(index = "1", paramLabel = "TEXT")
        private String text = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.files().note(reference, text);
        }
    }

    @Command(name = "refuse", description = "Refuse a request, with a reason.")
    static final class Refuse extends Step {
        @Parameters(index = "1", paramLabel = "REASON")
        private String reason = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.refuse(reference, reason);
        }
    }

    @Command(name = "complete", description = "Close a request that has been answered, with its outcome.")
    static final class Complete extends Step {
        @Parameters(index = "1", paramLabel = "OUTCOME", description = "In words for the person: the reply has them.")
        private String outcome = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.complete(reference, outcome);
        }
    }

    @Command(name = "reopen", description = "Open a closed request again, with a reason. Its deadline stands.")
    static final class Reopen extends Step {
        @Parameters(index = "1", paramLabel = "REASON")
        private String reason = "";

        @Override
        Request take(Requests requests, String reference) {
            return requests.files().reopen(reference, reason);
        }
    }
}
