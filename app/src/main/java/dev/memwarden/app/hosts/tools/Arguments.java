package dev.memwarden.app.hosts.tools;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.pii.PiiFinder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/** A call's arguments, read by type. A wrong one is refused with its place and what was expected; others are ignored. */
public final class Arguments {
    private final JsonNode values;
    private final String place;

    public Arguments(JsonNode values) {
        this(values, "");
    }

    private Arguments(JsonNode values, String place) {
        this.values = values;
        this.place = place;
    }

    String text(String name) {
        return textOf(values.path(name), name);
    }

    /** A text that is to be stored, without its credentials. */
    String masked(String name) {
        return PiiFinder.maskCredentials(text(name));
    }

    List<String> maskedTexts(String name) {
        return texts(name).stream().map(PiiFinder::maskCredentials).toList();
    }

    Optional<String> optionalText(String name) {
        return has(name) ? Optional.of(text(name)) : Optional.empty();
    }

    /** One of the given words, if the argument is there. */
    Optional<String> word(String name, String... choices) {
        Optional<String> word = optionalText(name).map(text -> text.toLowerCase(Locale.ROOT));
        if (word.isPresent() && !List.of(choices).contains(word.get())) {
            throw wrong(name, "one of " + String.join(", ", choices));
        }
        return word;
    }

    Optional<Integer> whole(String name, int least, int most) {
        if (!has(name)) {
            return Optional.empty();
        }
        JsonNode value = values.path(name);
        double number = value.isNumber() ? value.asDouble(Double.NaN) : Double.NaN;
        if (number != Math.rint(number) || number < least || number > most) {
            throw wrong(name, "a whole number from " + least + " to " + most);
        }
        return Optional.of((int) number);
    }

    /** The start of a period: a bare date means its first instant, and a time without a zone is in UTC. */
    Optional<Instant> start(String name) {
        return optionalText(name).map(text -> instant(name, text, LocalTime.MIN));
    }

    /** The end of a period: a bare date means its last instant. */
    Optional<Instant> end(String name) {
        return optionalText(name).map(text -> instant(name, text, LocalTime.MAX));
    }

    List<String> texts(String name) {
        return list(name, this::textOf);
    }

    List<String> optionalTexts(String name) {
        return has(name) ? texts(name) : List.of();
    }

    List<Arguments> objects(String name) {
        return list(name, (item, at) -> {
            if (!item.isObject()) {
                throw wrong(at, "an object");
            }
            return new Arguments(item, place + at + ".");
        });
    }

    boolean flag(String name) {
        if (has(name) && !values.path(name).isBoolean()) {
            throw wrong(name, "true or false");
        }
        return values.path(name).asBoolean(false);
    }

    boolean has(String name) {
        return values.hasNonNull(name);
    }

    private <T> List<T> list(String name, BiFunction<JsonNode, String, T> read) {
        JsonNode array = values.path(name);
        if (!array.isArray()) {
            throw wrong(name, "an array");
        }
        List<T> items = new ArrayList<>();
        for (JsonNode item : array) {
            items.add(read.apply(item, name + "[" + items.size() + "]"));
        }
        return items;
    }

    private String textOf(JsonNode value, String name) {
        if (!value.isString()) {
            throw wrong(name, "a string");
        }
        return value.stringValue();
    }

    private Instant instant(String name, String text, LocalTime timeOfBareDate) {
        try {
            if (text.length() <= "2026-03-01".length()) {
                return LocalDate.parse(text).atTime(timeOfBareDate).toInstant(ZoneOffset.UTC);
            }
            return Instant.from(
                    DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(text.replace(' ', 'T')));
        } catch (DateTimeParseException e) {
            throw wrong(name, "a date such as 2026-03-01 or 2026-03-01T09:30:00Z");
        }
    }

    private VaultException wrong(String name, String expected) {
        return VaultException.badInput("Invalid arguments: " + place + name + " must be " + expected + ".");
    }
}
