package dev.memwarden.engine.personal.subject;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.VaultException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The person whom a request is about, as the officer knows them. Blank entries are dropped.
 *
 * @param tenant the one tenant to look in, where user ids repeat between tenants; null for all
 * @param others any other identifiers, each as KIND=VALUE, such as {@code customer-number=C-1042}
 */
public record Subject(
        @JsonProperty("names") List<String> names,
        @JsonProperty("emails") List<String> emails,
        @JsonProperty("phones") List<String> phones,
        @JsonProperty("userIds") List<String> userIds,
        @JsonProperty("tenant") @Nullable String tenant,
        @JsonProperty("others") List<String> others) {
    public static final Subject NOBODY = new Subject(List.of(), List.of(), List.of(), List.of());

    private static final int MAX_LENGTH = 512;
    private static final int MAX_NAME_WORDS = 12;
    private static final int MIN_PHONE_DIGITS = 6;

    /** A kind of identifier. */
    public enum Term {
        NAME,
        EMAIL,
        PHONE,
        USER_ID,
        /** Given as KIND=VALUE. */
        OTHER
    }

    public Subject {
        names = tidy(names);
        emails = tidy(emails);
        phones = tidy(phones);
        userIds = tidy(userIds);
        // Release 1 did not write them.
        others = tidy(Objects.requireNonNullElse(others, List.of()));
        others.forEach(Lead::given);
        if (tenant != null && tenant.isBlank()) {
            throw VaultException.badInput("No such tenant: its id is empty. Leave it out to search every tenant.");
        }
        require(names, Subject::isName, "A name needs two letters or more, in at most " + MAX_NAME_WORDS + " words.");
        require(emails, email -> email.matches("[^@\\s]+@[^@\\s]+"), "An e-mail address must read like a@example.org.");
        require(
                phones,
                phone -> phone.codePoints().filter(Character::isDigit).count() >= MIN_PHONE_DIGITS,
                "A phone number needs " + MIN_PHONE_DIGITS + " digits or more.");
    }

    public Subject(
            List<String> names,
            List<String> emails,
            List<String> phones,
            List<String> userIds,
            @Nullable String tenant) {
        this(names, emails, phones, userIds, tenant, List.of());
    }

    /** A subject in every tenant. */
    public Subject(List<String> names, List<String> emails, List<String> phones, List<String> userIds) {
        this(names, emails, phones, userIds, null);
    }

    public Subject inTenant(@Nullable String value) {
        return new Subject(names, emails, phones, userIds, value == null ? null : value.strip(), others);
    }

    public static Subject named(String name) {
        return NOBODY.with(Term.NAME, name);
    }

    /** The same person, with one more identifier. */
    public Subject with(Term term, String value) {
        Function<Term, List<String>> list = kind -> kind != term
                ? values(kind)
                : Stream.concat(values(kind).stream(), Stream.of(value)).toList();
        return new Subject(
                list.apply(Term.NAME),
                list.apply(Term.EMAIL),
                list.apply(Term.PHONE),
                list.apply(Term.USER_ID),
                tenant,
                list.apply(Term.OTHER));
    }

    /** The same person, with the other's identifiers too. */
    public Subject with(Subject other) {
        Function<Term, List<String>> both = term -> Stream.concat(values(term).stream(), other.values(term).stream())
                .toList();
        return new Subject(
                both.apply(Term.NAME),
                both.apply(Term.EMAIL),
                both.apply(Term.PHONE),
                both.apply(Term.USER_ID),
                tenant,
                both.apply(Term.OTHER));
    }

    /** The same person, without these e-mail addresses and phone numbers. */
    public Subject withoutContacts(Collection<String> contacts) {
        UnaryOperator<List<String>> rest = values ->
                values.stream().filter(value -> !contacts.contains(value)).toList();
        return new Subject(names, rest.apply(emails), rest.apply(phones), userIds, tenant, others);
    }

    public List<String> values(Term term) {
        return switch (term) {
            case NAME -> names;
            case EMAIL -> emails;
            case PHONE -> phones;
            case USER_ID -> userIds;
            case OTHER -> others;
        };
    }

    /** Every identifier, names first. */
    public List<String> all() {
        return Stream.of(
                        names,
                        emails,
                        phones,
                        userIds,
                        leads().stream().map(Lead::value).toList())
                .flatMap(List::stream)
                .toList();
    }

    /** The identifiers without those that others may share, such as a date of birth or a postal address. */
    public List<String> telling() {
        return Stream.of(
                        names,
                        emails,
                        phones,
                        userIds,
                        leads().stream().filter(Lead::isUnique).map(Lead::value).toList())
                .flatMap(List::stream)
                .toList();
    }

    /** The other identifiers, as they are searched for. */
    public List<Lead> leads() {
        return others.stream().map(Lead::given).toList();
    }

    /** Counts and no identifiers, so that it is safe in a log. */
    @Override
    public String toString() {
        return "Subject[" + all().size() + " identifiers]";
    }

    private static boolean isName(String name) {
        return name.codePoints().filter(Character::isLetter).count() >= 2
                && Word.split(Folded.of(name)).size() <= MAX_NAME_WORDS;
    }

    private static List<String> tidy(List<String> values) {
        require(
                values,
                value -> value.length() <= MAX_LENGTH,
                "An identifier has at most " + MAX_LENGTH + " characters.");
        return values.stream()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
    }

    private static void require(List<String> values, Predicate<String> valid, String otherwise) {
        if (!values.stream().allMatch(valid)) {
            throw VaultException.badInput(otherwise);
        }
    }
}
