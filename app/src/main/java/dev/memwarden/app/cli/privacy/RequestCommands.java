package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.RequestSheet;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "request",
        description = "The register of data subjects' requests.",
        subcommands = {
            RequestCommands.Add.class,
            RequestCommands.Load.class,
            RequestCommands.ListAll.class,
            RequestCommands.Identify.class,
            RequestCommands.Extend.class,
            RequestCommands.Refuse.class,
            RequestCommands.Complete.class
        })
final class RequestCommands extends GroupCommand {
    private static int print(Output out, List<Requests.Standing> standings) {
        for (Requests.Standing standing : standings) {
            Request request = standing.request();
            out.json(PrivacyOutput.tree(request.intake())
                    .put("id", request.id())
                    .put("state", Texts.word(request.state()))
                    .put(
                            "outcome",
                            Optional.ofNullable(standing.outcome())
                                    .map(Certificate.Outcome::words)
                                    .orElse(null))
                    .put("due", standing.deadline().due().toString())
                    .put("plainDue", standing.deadline().plain().toString())
                    .put("acknowledgeBy", Objects.toString(standing.acknowledgeBy(), null))
                    .put("extended", request.extension() != null)
                    .put("overdue", standing.overdue())
                    .putPOJO("identity", request.identity())
                    .putPOJO("closing", request.closing()));
        }
        out.table(List.of("REFERENCE", "RIGHT", "LAW", "RECEIVED", "DUE", "STATE", "PERSON"), standings, standing -> {
            Request.Intake intake = standing.request().intake();
            return List.of(
                    intake.reference(),
                    intake.right(),
                    intake.law().name(),
                    intake.received(),
                    standing.deadline().due() + (standing.overdue() ? " OVERDUE" : ""),
                    standing.outcome() != null && standing.request().open()
                            ? "open, " + standing.words()
                            : standing.words(),
                    intake.subject().all().stream().findFirst().orElse("(erased)"));
        });
        return ExitStatus.DONE;
    }

    @Command(name = "add", description = "Enter a request.")
    static final class Add extends ScopedCommand {
        @Parameters(
                paramLabel = "RIGHT",
                description = "access, rectification, erasure, restriction, portability or objection.")
        private String right = "";

        @Mixin
        private SubjectOptions identifiers = new SubjectOptions();

        @Option(names = "--received", paramLabel = "DATE", description = "As 2026-03-01. Default: today.")
        private @Nullable LocalDate received;

        @Option(names = "--law", paramLabel = "LAW", description = "gdpr (the default) or ccpa.")
        private String law = "gdpr";

        @Option(names = "--reference", paramLabel = "REF", description = "Your own reference. Default: a random one.")
        private String reference = "";

        @Option(names = "--ground", paramLabel = "TEXT", description = "The legal ground.")
        private String ground = "";

        @Override
        protected int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            Request request = requests.add(new Request.Intake(
                    reference,
                    Texts.constant(Right.class, right),
                    Texts.constant(Law.class, law),
                    Objects.requireNonNullElse(received, requests.today()),
                    identifiers.over(Subject.NOBODY, scopeOptions()),
                    ground));
            return print(out(), List.of(requests.get(request.id())));
        }
    }

    @Command(name = "load", description = "Enter the requests in a spreadsheet's CSV.")
    static final class Load extends VaultCommand {
        @Parameters(paramLabel = "FILE")
        private Path file = Path.of("");

        @Option(
                names = "--date-order",
                paramLabel = "ORDER",
                description = "day-first or month-first, if dates do not show it.")
        private String order = "unknown";

        @Override
        protected int run(Vault vault) {
            RequestSheet.Loaded loaded =
                    RequestSheet.load(vault.privacy().requests(), file, Texts.constant(DateOrder.class, order));
            out().json(PrivacyOutput.tree(loaded));
            loaded.rejected().forEach(out()::note);
            out().line(loaded.added() + " added, " + loaded.duplicates() + " already there, "
                    + loaded.rejected().size() + " rejected.");
            return loaded.rejected().isEmpty() ? ExitStatus.DONE : ExitStatus.INPUT_REFUSED;
        }
    }

    @Command(
            name = "list",
            description = "List requests by deadline. An identifier also finds an erased person's case.")
    static final class ListAll extends ScopedCommand {
        @Mixin
        private SubjectOptions identifiers = new SubjectOptions();

        @Option(names = "--overdue", description = "Only those past their deadline.")
        private boolean overdue;

        @Override
        protected int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            if (!identifiers.anyGiven()) {
                refuseAllBut("No person is named", "--overdue");
            }
            List<Requests.Standing> all = identifiers.anyGiven()
                    ? requests.of(vault.privacy().requireTenant(identifiers.over(Subject.NOBODY, scopeOptions())))
                    : requests.list();
            List<Requests.Standing> shown = all.stream()
                    .filter(standing -> !overdue || standing.overdue())
                    .toList();
            print(out(), shown);
            out().line(Texts.count(shown.size(), "request", "requests") + ".");
            return ExitStatus.DONE;
        }
    }

    /** One step in a request's life, with the words that explain it. */
    abstract static class Step extends VaultCommand {
        @Parameters(index = "0", paramLabel = "REF")
        private String reference = "";

        @Parameters(index = "1", paramLabel = "TEXT", description = "The method, the reason or the outcome.")
        private String text = "";

        abstract Request take(Requests requests, String reference, String text);

        @Override
        protected final int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            return print(
                    out(), List.of(requests.get(take(requests, reference, text).id())));
        }
    }

    @Command(name = "identify", description = "Record how the person's identity was checked.")
    static final class Identify extends Step {
        @Option(names = "--restart-clock", description = "Count the GDPR deadline from today.")
        private boolean restartsClock;

        @Override
        Request take(Requests requests, String reference, String method) {
            return requests.checkIdentity(reference, method, restartsClock);
        }
    }

    @Command(name = "extend", description = "Extend the deadline, with a reason.")
    static final class Extend extends Step {
        @Override
        Request take(Requests requests, String reference, String reason) {
            return requests.extend(reference, reason);
        }
    }

    @Command(name = "refuse", description = "Refuse a request, with a reason.")
    static final class Refuse extends Step {
        @Override
        Request take(Requests requests, String reference, String reason) {
            return requests.refuse(reference, reason);
        }
    }

    @Command(name = "complete", description = "Close a request that has been answered, with its outcome.")
    static final class Complete extends Step {
        @Override
        Request take(Requests requests, String reference, String outcome) {
            return requests.complete(reference, outcome);
        }
    }
}
