package dev.memwarden.engine.knowledge;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object such as "2 kids". A later count of the same thing supersedes it, and "two children" restates it. */
record Quantity(String number, String thing) {
    private static final List<String> WORDS =
            List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");

    static final String NUMBER = String.join("|", WORDS) + "|\\d{1,2}";

    private static final Set<String> RELATIONS = Set.of("has", "owns", "takes");
    private static final Pattern COUNTED =
            Pattern.compile("(" + String.join("|", WORDS) + "|\\d+(?:\\.\\d+)?)(?: |(?<=\\d))(\\p{L}[\\p{L} ]*)");

    static Optional<Quantity> of(String relation, String object) {
        Matcher counted = COUNTED.matcher(Entity.keyOf(object));
        if (!RELATIONS.contains(relation) || !counted.matches()) {
            return Optional.empty();
        }
        int word = WORDS.indexOf(counted.group(1));
        String thing = counted.group(2)
                .replaceFirst("children$|kids?$", "child")
                .replaceFirst("s$", "")
                .replace(" of ", " ");
        return Optional.of(new Quantity(word < 0 ? counted.group(1) : Integer.toString(word + 1), thing));
    }

    static boolean countTheSame(Triple one, Triple other) {
        Optional<String> slot = of(one.relation(), one.object().name()).map(Quantity::slot);
        return slot.isPresent()
                && slot.equals(of(other.relation(), other.object().name()).map(Quantity::slot));
    }

    String slot() {
        return "# " + thing;
    }

    String value() {
        return number + " # " + thing;
    }
}
