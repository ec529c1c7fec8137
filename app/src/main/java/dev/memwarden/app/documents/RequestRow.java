package dev.memwarden.app.documents;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One row of a spreadsheet of requests, by what its columns mean. */
final class RequestRow {
    /** What a column can hold, with its usual headers, the likeliest first. */
    enum Column {
        REFERENCE(
                "reference, ref, case, case number, case id, ticket, ticket number, ticket id, request id, aktenzeichen,"
                        + " vorgang, vorgangsnummer, referenz, dossier, id, nr, no"),
        RIGHT("right, type, request type, type of request, kind, request, art, antragsart, anliegen, antrag, typ,"
                + " betroffenenrecht, droit, type de demande, demande, tipo"),
        RECEIVED(
                "received, date received, received on, received at, received date, request date, date of request, eingang,"
                        + " eingangsdatum, eingegangen, eingegangen am, date de réception, reçu le, reçue le, date, datum, fecha"),
        LAW("law, regulation, jurisdiction, regime, gesetz, rechtsordnung, loi, réglementation"),
        GROUND("ground, legal ground, basis, legal basis, reason, grund, rechtsgrundlage, motif"),
        TENANT("tenant, tenant id, mandant"),
        OWNER("owner, assignee, assigned to, handler, bearbeiter, bearbeiterin, zuständig, responsable"),
        LANGUAGE("language, sprache, langue"),
        NOTES(
                "notes, note, comment, comments, remarks, notiz, notizen, bemerkung, bemerkungen, commentaire, remarques"),
        NAME(
                "name, names, full name, subject, data subject, requester, requestor, betroffene person, antragsteller, nom,"
                        + " nom complet, personne concernée, nombre, nome"),
        GIVEN_NAME("first name, given name, forename, vorname, prénom"),
        SURNAME("last name, surname, family name, nachname, familienname, nom de famille"),
        FORMER_NAME("former name, former names, previous name, maiden name, birth name,"
                + " geburtsname, früherer name, nom de naissance, ancien nom"),
        ALIAS("alias, aliases, also known as, other names"),
        EMAIL("email, emails, email address, mail, email adresse, courriel, adresse email, second email, other email"),
        PHONE("phone, phones, phone number, telephone, mobile, tel, telefon, telefonnummer, handy, mobil, portable"),
        USER_ID(
                "user id, user ids, user, username, account, account id, benutzer, benutzer id, konto, identifiant, compte"),
        CUSTOMER_NUMBER("customer number, customer no, customer id, client number, client id, kundennummer, kundennr,"
                + " numéro client, numéro de client"),
        STAFF_NUMBER(
                "staff number, staff no, staff id, employee number, employee no, employee id, personalnummer, matricule"),
        MEMBER_NUMBER("member number, membership number, member id, mitgliedsnummer"),
        DATE_OF_BIRTH("date of birth, dob, birth date, birthday, born, geburtsdatum, date de naissance"),
        ADDRESS("address, postal address, home address, anschrift, adresse, adresse postale"),
        HANDLE("handle, nickname, screen name"),
        OTHER("other, other identifiers");

        private final String headers;

        Column(String headers) {
            this.headers = headers;
        }

        List<String> headers() {
            return List.of(headers.split(", "));
        }
    }

    private static final Map<String, Column> BY_HEADER = new LinkedHashMap<>();
    private static final Pattern SURNAME_FIRST =
            Pattern.compile("([^,]+),\\s*(?!(?i:jr|sr|ii|iii|iv|md|phd|ph\\.d|esq)\\b)([^,]+)");

    static {
        for (Column column : Column.values()) {
            column.headers().forEach(header -> BY_HEADER.put(key(header), column));
        }
    }

    private final Map<Column, List<String>> cells = new EnumMap<>(Column.class);
    private final List<String> leftOut = new ArrayList<>();

    RequestRow(Table.Row row) {
        List<String> order = List.copyOf(BY_HEADER.keySet());
        row.cells().entrySet().stream()
                .filter(cell -> !cell.getValue().isBlank())
                .sorted(Comparator.comparingInt(cell -> order.indexOf(key(cell.getKey()))))
                .forEach(cell -> {
                    Column column = BY_HEADER.get(key(cell.getKey()));
                    if (column == null || (column.compareTo(Column.NOTES) < 0 && cells.containsKey(column))) {
                        leftOut.add(cell.getKey());
                    } else {
                        cells.computeIfAbsent(column, any -> new ArrayList<>())
                                .add(cell.getValue().strip());
                    }
                });
    }

    static List<String> headers() {
        return Stream.of(Column.values())
                .flatMap(column -> column.headers().stream())
                .toList();
    }

    Optional<String> get(Column column) {
        return all(column).stream().findFirst();
    }

    List<String> all(Column column) {
        return cells.getOrDefault(column, List.of());
    }

    /** The headers of its filled cells that mean nothing here. */
    List<String> leftOut() {
        return leftOut;
    }

    /** A further identifier that is unfit is reported and left out, since the request has its deadline all the same. */
    Subject subject(Consumer<String> unfit) {
        Subject subject = new Subject(
                        names(), split(Column.EMAIL, ";,|"), split(Column.PHONE, ";,|"), split(Column.USER_ID, ";,|"))
                .inTenant(get(Column.TENANT).orElse(null));
        for (Column column : EnumSet.range(Column.CUSTOMER_NUMBER, Column.OTHER)) {
            String kind = column == Column.OTHER ? "" : Texts.word(column).replace('_', '-') + "=";
            for (String value : column == Column.ADDRESS ? all(column) : split(column, ";|")) {
                try {
                    subject = subject.with(Subject.Term.OTHER, kind + value.replaceAll("\\s*\\R\\s*", ", "));
                } catch (VaultException fault) {
                    unfit.accept("The " + column.headers().get(0) + " was left out. " + fault.getMessage());
                }
            }
        }
        return subject;
    }

    private List<String> names() {
        String given = get(Column.GIVEN_NAME).orElse("");
        List<String> names = new ArrayList<>();
        // Beside "Vorname" or "Prénom", a column "Name" or "Nom" holds the surname.
        split(Column.NAME, ";|")
                .forEach(
                        name -> names.add(whole(given, name, get(Column.SURNAME).isEmpty())));
        if (names.isEmpty() || get(Column.SURNAME).isPresent()) {
            names.add((given + " " + get(Column.SURNAME).orElse("")).strip());
        }
        String first = given.isEmpty() ? names.get(0).replaceFirst("\\s*\\S+$", "") : given;
        split(Column.FORMER_NAME, ";|").forEach(name -> names.add(whole(first, name, !name.contains(" "))));
        names.addAll(split(Column.ALIAS, ";|"));
        return names;
    }

    private static String whole(String given, String name, boolean mayBeSurname) {
        String inOrder = SURNAME_FIRST.matcher(name).matches()
                ? SURNAME_FIRST.matcher(name).replaceFirst("$2 $1")
                : name;
        boolean hasGiven = (" " + Folding.fold(inOrder) + " ").contains(" " + Folding.fold(given) + " ");
        return mayBeSurname && !hasGiven ? (given + " " + inOrder).strip() : inOrder;
    }

    private List<String> split(Column column, String separators) {
        return all(column).stream()
                .flatMap(cell -> Stream.of(cell.split("[\\n" + separators + "]")))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** "E-Mail 2" is an e-mail column too. */
    private static String key(String header) {
        return Table.simplify(Folding.fold(header)).replaceFirst("\\d+$", "");
    }
}
