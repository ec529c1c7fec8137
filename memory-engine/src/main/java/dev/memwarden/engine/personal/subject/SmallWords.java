package dev.memwarden.engine.personal.subject;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Articles, possessives and prepositions, folded. Stored hashes depend on them. */
final class SmallWords {
    static final Set<String> MY = words(
            "my mein meine meinem meinen meiner mon ma mi mijn mio mia meu minha moj moja mojej mojego moy moya moey moego min mitt muj minun benim meu mea");
    static final Set<String> OUR = words(
            "our unser unsere unserem unseren unserer notre nuestro nuestra onze ons nostro nostra nosso nossa nasz nasza naszej naszego nas nase nasi nash nasha nashego nashey var vart vores meidan bizim");
    static final Set<String> THE = words("the der die dem den das le la l el il lo het de o");

    /** After one of these, a relative or a role is not the writer's own. */
    static final Set<String> ANOTHERS = words(
            "your his her their s a an another whose dein deine sein seine seinem seiner ihr ihre ihrem ihrer ein eine ton ta son sa leur votre un une una tu su tuo tua suo sua seu teu zijn haar jouw een jego jej twoj twoja ego ee tvoy tvoya hans hennes din");

    static final Set<String> OF = words("of von des du de del della di da do van");
    static final Set<String> FROM =
            words("from in at aus vom von im de du del della di da do van uit z ze v w iz fran fra i na");

    private static final Set<String> OTHERS = words(
            "for and on to am an bei fur a en au dans chez dei dos das e y et und new old former older younger elder little big best good");
    private static final Set<String> ALL =
            Stream.of(MY, OUR, THE, OF, FROM, OTHERS).flatMap(Set::stream).collect(Collectors.toSet());

    private SmallWords() {}

    static boolean has(Word word) {
        return ALL.contains(word.plain());
    }

    static Set<String> words(String list) {
        return Arrays.stream(list.strip().split("\\s+"))
                .map(word -> Folded.of(word).text())
                .collect(Collectors.toUnmodifiableSet());
    }
}
