package dev.memwarden.readers.table;

import dev.memwarden.engine.Origin;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.readers.input.Table;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the column that says whose each row is, where none has one of the user's usual names. */
final class UserColumn {
    private static final String PERSON =
            "user|customer|cust|client|member|patient|person|employee|student|account|owner"
                    + "|contact|subscriber|requester|caller|guest|visitor|candidate|participant|buyer|login|nick|handle|uid|who"
                    + "|benutzer|nutzer|kunde|kunden|kundin|mitglied|mitglieds|patienten|mitarbeiter|utilisateur|membre"
                    + "|usuario|cliente|paciente|utente|gebruiker|klant|uzytkownik|uzytkownika|klient|klienta|pacjent|anvandare|kund"
                    + "|пользователь|клиент|用户|客户|ユーザー|顧客|사용자|고객";
    private static final String KEY = "id|uuid|guid|no|nr|num|number|nummer|numero|ref|reference|key|code";
    private static final String LABEL = "name|fullname|nom|nombre|nome|naam|email|emailaddress|mail|phone|login|handle";
    private static final Pattern BY_KEY = around(KEY);
    private static final Pattern BY_LABEL = around(LABEL);
    private static final Pattern CONTACT = Pattern.compile("phone(number)?|mobile|telefon|telephone|telefono");
    private static final Pattern AUTHOR = Pattern.compile(
            "(full|last|sur|nach|display|author|sender|speaker)?name|author|sender|speaker|from|absender|nom|nombre|nome|naam");
    private static final Pattern STAFF =
            Pattern.compile("(agent|assign|staff|support|operator|bot|assistant|recipient|bearbeiter).*|to|cc|bcc");
    private static final Pattern EMAIL = Pattern.compile("([^<>@]{0,80}<)?[^\\s@]+@[^\\s@]+\\.[^\\s@]+");
    private static final Pattern PROPER_NAME =
            Pattern.compile("(\\p{Lu}[^\\s\\d]*( \\S+){0,2} )?[\\p{Lu}\\p{Lo}][^\\s\\d]*");

    private final List<Table.Row> sample;
    private final List<String> open;
    private final boolean hasRoles;

    /** The speaker's column is still open, since it can name the user too. */
    UserColumn(List<Table.Row> sample, List<String> columns, Map<Field, String> taken) {
        this.sample = sample;
        this.hasRoles = taken.containsKey(Field.ROLE);
        this.open = columns.stream()
                .filter(column -> !taken.containsValue(column) || column.equals(taken.get(Field.SPEAKER)))
                .filter(column -> !STAFF.matcher(plain(column)).matches())
                .filter(column -> mostly(column, value -> value.length() < 200 && !value.startsWith("[")))
                .toList();
    }

    /** The surest sign first: two people may share a name, but hardly a number or an address. */
    Optional<String> find() {
        return Stream.of(
                        named(BY_KEY),
                        open.stream()
                                .filter(column -> mostly(column, EMAIL.asMatchPredicate()))
                                .sorted(Comparator.comparing(column ->
                                        !BY_LABEL.matcher(plain(column)).matches())),
                        named(BY_LABEL),
                        named(CONTACT),
                        // In a dialogue the assistant has a name too, and its turns belong to whom it answers.
                        named(AUTHOR).filter(column -> !hasRoles && isVaried(column) && holdsPeople(column)))
                .flatMap(columns -> columns)
                .findFirst();
    }

    /** Whether some column that stands for nothing could tell people apart. */
    boolean mayBeOverlooked() {
        return open.stream()
                .anyMatch(column -> isVaried(column)
                        && !(hasRoles && values(column).distinct().count() == 2)
                        && mostly(column, value -> value.length() < 60 && !MappingGuess.isDate(value)));
    }

    private boolean holdsPeople(String column) {
        return values(column).noneMatch(value -> Origin.ofRole(value) != Origin.UNKNOWN)
                && (!plain(column).equals("name") || mostly(column, PROPER_NAME.asMatchPredicate()));
    }

    private Stream<String> named(Pattern name) {
        return open.stream().filter(column -> name.matcher(plain(column)).matches());
    }

    private boolean isVaried(String column) {
        return values(column).distinct().count() > 1;
    }

    private boolean mostly(String column, Predicate<String> test) {
        return values(column).filter(test).count() * 2 > values(column).count();
    }

    private Stream<String> values(String column) {
        return sample.stream()
                .map(row -> row.cells().getOrDefault(column, "").strip())
                .filter(value -> !value.isEmpty());
    }

    private static Pattern around(String words) {
        return Pattern.compile("(%s)?(de|du|del)?(end)?(%s)(%s)?".formatted(words, PERSON, words));
    }

    private static String plain(String column) {
        String name = column.toLowerCase(Locale.ROOT).replaceFirst("^(meta|metadata|payload)\\.", "");
        return Normalizer.normalize(
                Table.simplify(Normalizer.normalize(name, Normalizer.Form.NFD)), Normalizer.Form.NFC);
    }
}
