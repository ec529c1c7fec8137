package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows a postal address by its house number and the telling word of its street. Stored hashes depend on the forms. */
final class Streets {
    private static final Pattern HOUSE =
            Pattern.compile("(?<![a-z0-9:/-])(?<!\\d[.,])(\\d{1,4})[a-z]?(?![a-z0-9]|[:.,]\\d)");
    private static final Pattern GAP = Pattern.compile("[ .,'-]{1,2}");
    private static final Set<String> KINDS =
            Set.of(("street st road rd avenue ave av avda avenida lane drive close crescent terrace gardens"
                            + " court square boulevard blvd way row mews strasse str weg platz allee gasse rue chemin quai impasse via viale piazza corso"
                            + " calle carrer plaza paseo rua praca travessa strada ul ulica ulitsa ulitse vul vulitsya prospekt aleja utca ut"
                            + " sokak sok caddesi cad gate gata vei gatve odos jalan marg")
                    .split(" "));
    private static final Set<String> UNITS = Set.of("flat apt apartment unit suite floor room whg".split(" "));
    private static final Pattern JOINED_KIND =
            Pattern.compile("[a-z]{3,}(?:strasse|str|weg|gasse|platz|allee|damm|ufer|straat|laan"
                    + "|plein|gracht|kade|gatan|gade|vagen|veien|vej|katu|ntie|kuja)");
    private static final Pattern POSTCODE =
            Pattern.compile("(?:/\\d{1,4})?, ?(?:\\d{4,5}|\\d\\d-\\d{3}|\\d{3} \\d\\d) [a-z]");
    private static final int REACH = 4;
    private static final int STEM = 6;

    /** A house number, and the index of the first word after it. */
    private record House(String number, int start, int end, int next) {}

    private final Passage passage;
    private final List<House> houses = new ArrayList<>();

    Streets(Passage passage) {
        this.passage = passage;
        int next = 0;
        for (Matcher house = HOUSE.matcher(passage.folded().text()); house.find(); ) {
            while (passage.has(next) && passage.word(next).start() < house.end()) {
                next++;
            }
            houses.add(new House(house.group(1), house.start(), house.end(), next));
        }
    }

    static boolean isKind(String word) {
        return KINDS.contains(word);
    }

    /** The form of an address, or none if it has no house number. */
    static Set<String> of(String address) {
        Streets streets = new Streets(Passage.of(address));
        for (House house : streets.houses) {
            List<Word> before = streets.before(house);
            if (before.isEmpty() || !UNITS.contains(before.get(0).plain())) {
                Optional<Word> telling = telling(before).or(() -> telling(streets.after(house)));
                if (telling.isPresent()) {
                    return Set.of(form(telling.get(), house));
                }
            }
        }
        return Set.of();
    }

    /** The form that each number would have with each word near it. */
    void addForms(List<LooseNames.Sighting> found) {
        for (House house : houses) {
            for (Word word :
                    Stream.concat(before(house).stream(), after(house).stream()).toList()) {
                Mention place = passage.folded()
                        .mention(Math.min(word.start(), house.start), Math.max(word.end(), house.end), Clue.LEAD);
                found.add(new LooseNames.Sighting(form(word, house), place));
            }
        }
    }

    /**
     * The streets with their numbers.
     *
     * @param announced whether the words before that index of the folded text say that an address follows
     */
    List<Codes.Candidate> addresses(Predicate<Integer> announced) {
        List<Codes.Candidate> found = new ArrayList<>();
        for (House house : houses) {
            List<Word> before = before(house);
            List<Word> after = after(house);
            int kindBefore = indexOfKind(before);
            int kindAfter = indexOfKind(after);
            int start = house.start;
            int end = house.end;
            if (!before.isEmpty() && JOINED_KIND.matcher(before.get(0).plain()).matches()) {
                start = before.get(0).start();
            } else if (kindAfter >= 0
                    && (announced.test(start) || after.stream().anyMatch(Word::capitalised))) {
                end = after.get(kindAfter > 0 ? kindAfter : lastOfName(after)).end();
            } else if (kindBefore >= 0
                    && before.size() > 1
                    && (announced.test(start) || before.get(0).capitalised())) {
                start = before.get(Math.max(1, kindBefore)).start();
            } else if (!before.isEmpty()
                    && before.get(0).capitalised()
                    && (announced.test(start) || hasPostcode(house))) {
                start = before.get(0).start();
            } else if (!after.isEmpty() && after.get(0).capitalised() && announced.test(start)) {
                end = after.get(0).end();
            } else {
                continue;
            }
            found.add(new Codes.Candidate(start, end, ""));
        }
        return found;
    }

    /** Of "rue des Lilas in Lyon", the index of Lilas. */
    private static int lastOfName(List<Word> after) {
        return IntStream.range(1, after.size())
                .filter(at -> !SmallWords.has(after.get(at)))
                .findFirst()
                .orElse(0);
    }

    private boolean hasPostcode(House house) {
        String text = passage.folded().text();
        return POSTCODE.matcher(text).region(house.end, text.length()).lookingAt();
    }

    /** The words up to the number, nearest first. */
    private List<Word> before(House house) {
        List<Word> words = new ArrayList<>();
        int edge = house.start;
        for (int at = house.next - 1; passage.has(at) && words.size() < REACH; at--) {
            Word word = passage.word(at);
            if (word.start() < house.start) {
                if (!adjoins(word.end(), edge)) {
                    break;
                }
                words.add(word);
                edge = word.start();
            }
        }
        return words;
    }

    private List<Word> after(House house) {
        List<Word> words = new ArrayList<>();
        int edge = house.end;
        for (int at = house.next; passage.has(at) && words.size() < REACH; at++) {
            if (!adjoins(edge, passage.word(at).start())
                    || (!words.isEmpty() && passage.folded().at(edge) == ',')) {
                break;
            }
            words.add(passage.word(at));
            edge = passage.word(at).end();
        }
        return words;
    }

    private boolean adjoins(int end, int start) {
        return end < start
                && GAP.matcher(passage.folded().text()).region(end, start).matches();
    }

    private static int indexOfKind(List<Word> words) {
        return IntStream.range(0, words.size())
                .filter(at -> isKind(words.get(at).plain()))
                .findFirst()
                .orElse(-1);
    }

    private static Optional<Word> telling(List<Word> words) {
        return words.stream()
                .filter(word -> word.plain().length() > 2 && !isKind(word.plain()) && !SmallWords.has(word))
                .findFirst();
    }

    /** The first letters stay the same when a street is inflected or its kind is cut short. */
    private static String form(Word word, House house) {
        return "street " + word.plain().substring(0, Math.min(STEM, word.plain().length())) + " " + house.number;
    }
}
