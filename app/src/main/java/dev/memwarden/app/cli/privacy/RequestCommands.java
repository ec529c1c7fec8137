package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.RequestSheet;
import dev.memwarden.app.documents.RequestWords;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.RequestFilter;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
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
            RequestCommands.Show.class,
            RequestCommands.Edit.class,
            RequestSteps.Note.class,
            RequestSteps.Identify.class,
            RequestSteps.Pause.class,
            RequestSteps.Resume.class,
            RequestSteps.Extend.class,
            RequestSteps.Sent.class,
            RequestSteps.Refuse.class,
            RequestSteps.Complete.class,
            RequestSteps.Reopen.class
        })
final class RequestCommands extends GroupCommand {
    @Command(name = "add", description = "Enter a request.")
    static final class Add extends ScopedCommand {
        @Parameters(
                paramLabel = "RIGHT",
                description =
                        "access, rectification, erasure, restriction, portability, objection, opt-out, limit or complaint.")
        private String right = "";

        @Mixin
        private SubjectOptions identifiers = new SubjectOptions();

        @Option(names = "--received", paramLabel = "DATE", description = "As 2026-03-01. Default: today.")
        private @Nullable LocalDate received;

        @Option(names = "--law", paramLabel = "LAW", description = "gdpr (the default), uk-gdpr, ccpa, fadp or lgpd.")
        private String law = "gdpr";

        @Option(names = "--reference", paramLabel = "REF", description = "Your own reference. Default: a random one.")
        private String reference = "";

        @Option(names = "--ground", paramLabel = "TEXT", description = "The legal ground.")
        private String ground = "";

        @Option(names = "--owner", paramLabel = "NAME", description = "Who answers for it.")
        private String owner = "";

        @Option(names = "--language", paramLabel = "CODE", description = "Of its letters: en (the default), de or fr.")
        private String language = "en";

        @Override
        protected int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            Request request = requests.add(
                    new Request.Intake(
                            reference,
                            RequestWords.right(right),
                            RequestWords.law(law),
                            Objects.requireNonNullElse(received, requests.today()),
                            identifiers.over(Subject.NOBODY, scopeOptions()),
                            ground),
                    owner,
                    language);
            return RequestListing.print(out(), List.of(requests.get(request.id())));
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
            loaded.warnings().forEach(out()::note);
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

        @Option(
                names = "--state",
                paramLabel = "STATE",
                description =
                        "open, overdue, paused, received, identity-checked, awaiting-approval, approved, closed, completed or refused.")
        private @Nullable String state;

        @Option(names = "--owner", paramLabel = "NAME", description = "Only theirs. Empty for those with no owner.")
        private @Nullable String owner;

        @Option(names = "--due-by", paramLabel = "DATE", description = "Only those due on that day or earlier.")
        private @Nullable LocalDate dueBy;

        @Override
        protected int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            if (!identifiers.anyGiven()) {
                refuseAllBut("No person is named", "--overdue", "--state", "--owner", "--due-by");
            }
            List<Requests.Standing> all = identifiers.anyGiven()
                    ? requests.of(vault.privacy().requireTenant(identifiers.over(Subject.NOBODY, scopeOptions())))
                    : requests.list();
            List<Requests.Standing> shown = all.stream()
                    .filter(standing -> !overdue || standing.overdue())
                    .filter(new RequestFilter(
                            state == null ? null : Texts.constant(RequestFilter.State.class, state), owner, dueBy))
                    .toList();
            RequestListing.print(out(), shown);
            out().line(Texts.count(shown.size(), "request", "requests") + ".");
            return ExitStatus.DONE;
        }
    }

    @Command(name = "show", description = "Show a request with its notes, letters and saved review.")
    static final class Show extends VaultCommand {
        @Parameters(paramLabel = "REF")
        private String reference = "";

        @Override
        protected int run(Vault vault) {
            return RequestListing.printFile(out(), vault.privacy().requests().get(reference));
        }
    }

    @Command(name = "edit", description = "Correct a request, or give it an owner. Identifiers are added to its own.")
    static final class Edit extends ScopedCommand {
        @Parameters(paramLabel = "REF")
        private String request = "";

        @Mixin
        private SubjectOptions identifiers = new SubjectOptions();

        @Option(names = "--replace-identifiers", description = "Drop the identifiers that are not given here.")
        private boolean replaces;

        @Option(names = "--right", paramLabel = "RIGHT")
        private @Nullable String right;

        @Option(names = "--received", paramLabel = "DATE")
        private @Nullable LocalDate received;

        @Option(names = "--law", paramLabel = "LAW")
        private @Nullable String law;

        @Option(names = "--reference", paramLabel = "REF", description = "Its new reference.")
        private @Nullable String reference;

        @Option(names = "--ground", paramLabel = "TEXT")
        private @Nullable String ground;

        @Option(names = "--owner", paramLabel = "NAME", description = "Empty for nobody.")
        private @Nullable String owner;

        @Option(names = "--language", paramLabel = "CODE", description = "Of its letters: en, de or fr.")
        private @Nullable String language;

        @Override
        protected int run(Vault vault) {
            Requests requests = vault.privacy().requests();
            Request old = requests.get(request).request();
            Request.Intake was = old.intake();
            Subject known = replaces ? Subject.NOBODY.inTenant(was.subject().tenant()) : was.subject();
            requests.files()
                    .edit(
                            old.id(),
                            new Request.Intake(
                                    Objects.requireNonNullElse(reference, was.reference()),
                                    right == null ? was.right() : RequestWords.right(right),
                                    law == null ? was.law() : RequestWords.law(law),
                                    Objects.requireNonNullElse(received, was.received()),
                                    identifiers.over(known, scopeOptions()),
                                    Objects.requireNonNullElse(ground, was.ground())),
                            Objects.requireNonNullElse(owner, old.file().owner()),
                            Objects.requireNonNullElse(language, old.file().language()));
            return RequestListing.print(out(), List.of(requests.get(old.id())));
        }
    }
}
