package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.text.BundledText;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What else a given name is written as: its short and pet forms, and its spellings in other languages. All folded. */
final class ShortForms {
    private record Entry(Set<String> formal, Set<String> familiar) {}

    private static final List<Entry> ENTRIES = BundledText.read(ShortForms.class, "short-forms.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(":", 2))
            .map(halves -> new Entry(SmallWords.words(halves[0]), SmallWords.words(halves[1])))
            .toList();

    private ShortForms() {}

    /** The forms that may stand alone for the given name. */
    static Set<String> familiar(Name name) {
        return collect(name, entry -> entry.familiar.stream());
    }

    /** The forms that may stand beside the surname. */
    static Set<String> all(Name name) {
        return collect(name, entry -> Stream.concat(entry.formal.stream(), entry.familiar.stream()));
    }

    private static Set<String> collect(Name name, Function<Entry, Stream<String>> forms) {
        String given = name.given().plain();
        // María José is Majo.
        String twoNames = name.size() > 2 ? given + name.parts().get(1).plain() : given;
        return ENTRIES.stream()
                .filter(entry -> entry.formal.contains(given)
                        || entry.formal.contains(twoNames)
                        || entry.familiar.contains(given))
                .flatMap(forms)
                .filter(form -> !form.equals(given))
                .collect(Collectors.toSet());
    }
}
