package dev.memwarden.app.documents;

import dev.memwarden.app.documents.RequestRow.Column;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.CsvReader;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads requests from a spreadsheet's CSV, whatever its encoding, separator and wording of the header. */
public final class RequestSheet {
    /**
     * What loading a file did.
     *
     * @param rejected each with its row and cause
     * @param leftOut the headers of the filled columns that were not read
     * @param warnings those columns first, if there are any, and then single cells that were left out
     */
    public record Loaded(
            int added, int duplicates, List<String> rejected, List<String> leftOut, List<String> warnings) {}

    private final Requests requests;
    private final List<String> rejected = new ArrayList<>();
    private final Set<String> leftOut = new LinkedHashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Requests.Standing> known;
    private final ZoneId zone;
    private DateOrder order;
    private int added;
    private int duplicates;

    private RequestSheet(Requests requests, DateOrder order) {
        this.requests = requests;
        this.order = order;
        known = requests.list();
        zone = requests.zone();
    }

    /** Enters the rows in the register. Those that are already there are passed over. */
    public static Loaded load(Requests requests, Path file, DateOrder order) {
        return new RequestSheet(requests, order).read(file);
    }

    private Loaded read(Path file) {
        CsvReader csv = CsvReader.of(Input.of(file), RequestRow.headers());
        // One date such as 25/03/2026 shows how to read all the others.
        csv.each(
                row -> new RequestRow(row)
                        .get(Column.RECEIVED)
                        .filter(any -> order == DateOrder.UNKNOWN)
                        .ifPresent(date -> order = Dates.orderShownBy(date)),
                (place, reason) -> {});
        csv.each(this::enter, (place, reason) -> rejected.add(place + ": " + reason));
        if (added + duplicates + rejected.size() == 0) {
            throw VaultException.badInput("The file holds no requests. It needs a header, then a row for each.");
        }
        if (!leftOut.isEmpty()) {
            warnings.add(0, "These columns were left out: " + String.join(", ", leftOut) + ".");
        }
        return new Loaded(added, duplicates, List.copyOf(rejected), List.copyOf(leftOut), List.copyOf(warnings));
    }

    private void enter(Table.Row row) {
        RequestRow cells = new RequestRow(row);
        leftOut.addAll(cells.leftOut());
        Consumer<String> warn = warning -> warnings.add(row.place() + ": " + warning);
        try {
            for (Request.Intake intake : intakes(cells, warn)) {
                if (isKnown(intake)) {
                    duplicates++;
                } else {
                    add(intake, cells, warn);
                }
            }
        } catch (VaultException fault) {
            if (fault.reason() != VaultException.Reason.BAD_INPUT && fault.reason() != VaultException.Reason.CONFLICT) {
                throw fault;
            }
            rejected.add(row.place() + ": " + fault.getMessage());
        }
    }

    /** Compared by keyed hashes too, so that loading an old sheet does not bring an erased person's name back. */
    private boolean isKnown(Request.Intake intake) {
        Predicate<Request.Intake> sameCase =
                other -> other.right() == intake.right() && other.received().equals(intake.received());
        if (known.stream()
                .map(one -> one.request().intake())
                .filter(sameCase)
                .anyMatch(other -> other.reference().equalsIgnoreCase(intake.reference()))) {
            return true;
        }
        return requests.of(intake.subject()).stream()
                .map(one -> one.request().intake())
                .filter(sameCase)
                .anyMatch(other ->
                        other.subject().all().isEmpty() || other.subject().equals(intake.subject()));
    }

    private void add(Request.Intake intake, RequestRow cells, Consumer<String> warn) {
        Optional<String> written = cells.get(Column.LANGUAGE);
        Optional<String> language = written.flatMap(RequestWords::language);
        if (written.isPresent() && language.isEmpty()) {
            warn.accept("Letters are not written in its language, so they will be in English.");
        }
        Request request = requests.add(intake, cells.get(Column.OWNER).orElse(""), language.orElse("en"));
        added++;
        for (String note : cells.all(Column.NOTES)) {
            try {
                requests.files().note(request.id(), note);
            } catch (VaultException fault) {
                warn.accept("Its note was left out. " + fault.getMessage());
            }
        }
    }

    /** One for each right. The first has the row's reference, and the others add their right to it. */
    private List<Request.Intake> intakes(RequestRow cells, Consumer<String> warn) {
        String date = cells.get(Column.RECEIVED)
                .orElseThrow(() -> VaultException.badInput("It has no date. Add a column \"received\"."));
        List<Right> rights = RequestWords.rights(cells.get(Column.RIGHT).orElse(""));
        Law law = cells.get(Column.LAW).map(RequestWords::law).orElse(Law.GDPR);
        LocalDate received = LocalDate.ofInstant(Dates.parse(date, order, zone), zone);
        Subject subject = cells.subject(warn);
        String reference = cells.get(Column.REFERENCE).orElse("");
        return rights.stream()
                .map(right -> new Request.Intake(
                        reference.isEmpty() || right == rights.get(0) ? reference : reference + "-" + Texts.word(right),
                        right,
                        law,
                        received,
                        subject,
                        cells.get(Column.GROUND).orElse("")))
                .toList();
    }
}
