package dev.memwarden.app.documents;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.readers.input.CsvReader;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads requests from a spreadsheet's CSV, whatever its encoding, separator and wording of the header. */
public final class RequestSheet {
    /** What loading a file did. Each rejection names its row and cause. */
    public record Loaded(int added, int duplicates, List<String> rejected) {}

    private static final String[] REFERENCE = {"reference", "ref", "case", "case number", "ticket", "request id", "id"};
    private static final String[] RIGHT = {"right", "type", "request type", "kind", "request"};
    private static final String[] RECEIVED = {"received", "date received", "received on", "received at", "date"};
    private static final String[] NAME = {
        "name", "names", "full name", "subject", "data subject", "requester", "requestor"
    };
    private static final String[] EMAIL = {"email", "emails", "email address", "mail"};
    private static final String[] PHONE = {"phone", "phones", "phone number", "telephone", "mobile"};
    private static final String[] USER_ID = {"user id", "user ids", "user", "account", "account id"};
    private static final Map<String, Right> RIGHT_BY_WORD = Map.of(
            "eras|delet|forg|rtbf", Right.ERASURE,
            "access|sar\\b|know", Right.ACCESS,
            "rectif|correct", Right.RECTIFICATION,
            "restrict|limit", Right.RESTRICTION,
            "portab|export", Right.PORTABILITY,
            "object|opt.?out", Right.OBJECTION);

    private final Requests requests;
    private final List<String> rejected = new ArrayList<>();
    private final List<Requests.Standing> known;
    private DateOrder order;
    private int added;
    private int duplicates;

    private RequestSheet(Requests requests, DateOrder order) {
        this.requests = requests;
        this.order = order;
        known = requests.list();
    }

    /** Enters the rows in the register. Those that are already there are passed over. */
    public static Loaded load(Requests requests, Path file, DateOrder order) {
        return new RequestSheet(requests, order).read(file);
    }

    private Loaded read(Path file) {
        CsvReader csv = CsvReader.of(
                Input.of(file),
                Stream.of(REFERENCE, RIGHT, RECEIVED, NAME, EMAIL, PHONE, USER_ID)
                        .flatMap(Arrays::stream)
                        .toList());
        // One date such as 25/03/2026 shows how to read all the others.
        csv.each(
                row -> row.get(RECEIVED)
                        .filter(any -> order == DateOrder.UNKNOWN)
                        .ifPresent(date -> order = Dates.orderShownBy(date)),
                (place, reason) -> {});
        csv.each(this::enter, (place, reason) -> rejected.add(place + ": " + reason));
        if (added + duplicates + rejected.size() == 0) {
            throw VaultException.badInput("The file holds no requests. It needs a header, then a row for each.");
        }
        return new Loaded(added, duplicates, List.copyOf(rejected));
    }

    private void enter(Table.Row row) {
        try {
            Request.Intake intake = intake(row);
            if (isKnown(intake)) {
                duplicates++;
            } else {
                requests.add(intake);
                added++;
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

    private Request.Intake intake(Table.Row row) {
        String date = row.get(RECEIVED)
                .orElseThrow(() -> VaultException.badInput("It has no date. Add a column \"received\"."));
        String fullName = Stream.of(row.get("first name", "given name"), row.get("last name", "surname", "family name"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
        Subject subject = new Subject(
                List.of(row.get(NAME).orElse(fullName).split("[;|\\n]")),
                values(row, EMAIL),
                values(row, PHONE),
                values(row, USER_ID));
        return new Request.Intake(
                row.get(REFERENCE).orElse(""),
                right(row.get(RIGHT).orElse("")),
                law(row.get("law", "regulation", "jurisdiction", "regime").orElse("GDPR")),
                LocalDate.ofInstant(Dates.parse(date, order), ZoneOffset.UTC),
                subject.inTenant(row.get("tenant", "tenant id").orElse(null)),
                row.get("ground", "legal ground", "basis", "reason").orElse(""));
    }

    private static List<String> values(Table.Row row, String[] columns) {
        return List.of(row.get(columns).orElse("").split("[;,|\\n]"));
    }

    private static Right right(String cell) {
        List<Right> named = RIGHT_BY_WORD.entrySet().stream()
                .filter(words -> Pattern.compile(words.getKey())
                        .matcher(cell.toLowerCase(Locale.ROOT))
                        .find())
                .map(Map.Entry::getValue)
                .toList();
        if (named.size() != 1) {
            throw VaultException.badInput(
                    "The column \"type\" must say one of: access, rectification, erasure, restriction, portability, objection.");
        }
        return named.get(0);
    }

    private static Law law(String cell) {
        String word = cell.toUpperCase(Locale.ROOT);
        if (Stream.of("CCPA", "CPRA", "CALIFORNIA").anyMatch(word::contains)) {
            return Law.CCPA;
        }
        if (Stream.of("GDPR", "DSGVO", "RGPD").anyMatch(word::contains) || word.equals("EU") || word.equals("UK")) {
            return Law.GDPR;
        }
        throw VaultException.badInput("The column \"law\" must say GDPR or CCPA.");
    }
}
