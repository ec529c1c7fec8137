package dev.memwarden.engine.knowledge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the object of a statement from the words that follow its verb. Anything vague is no object. */
final class Phrases {
    /** A run of capitalised words, with the particles that names contain. */
    static final String NAME =
            "(?!I\\b)[\\p{Lu}\\p{Lo}][\\p{L}\\p{M}\\d&+#'-]*(?:(?<=\\b(?:St|Dr|Mt|Mr|Ms|Mrs))\\.|\\.\\p{Ll}{2,3}\\b)?"
                    + "(?: (?:(?:de|da|del|van|von|der|of|the|la|al|upon|&) ){0,2}(?!I\\b)\\p{Lu}[\\p{L}\\p{M}\\d&+#'-]*){0,4}";

    private static final Pattern NAMED = Pattern.compile("^(?:the )?(" + NAME + ")");
    private static final Pattern TITLED = Pattern.compile("^\"[^\"]{1,60}\"");
    private static final Pattern PUNCTUATION = Pattern.compile("[,;:!?()\\[\\]\"|¤\\p{So}]|\\.(?!\\w)| -|- ");
    private static final String ADJECTIVE_AND_COMMA =
            "^((?:\\p{L}+ing )?an? \\p{L}+(?:ful|ous|ive|al|ing|y)),(?= \\p{Ll}+ \\p{Ll})(?! (?:and|but|so|which|it) )";
    private static final Pattern QUALIFIER = Pattern.compile(
            "^ ((?:with|without|at|after|before|for|by|under|until|from)(?: [\\p{L}\\p{Sc}\\d:%'-]+){1,3}?)(?=[.!;]|,(?!\\d)| ?$| ¤| -| (?:and|but|because|so) )");

    /** Someone who likes "curling up with a book" does not like curling. */
    private static final Pattern CUT_VERB = Pattern.compile(
            "(?!going|listening)\\p{Ll}+ing (?:up|out|into|off|down|to|back|through|sure|\")(?!\\p{Ll})");

    private static final int MAX_WORDS = 7;

    /** Words at which a noun phrase has ended. */
    private static final Set<String> ENDS = Relations.words(
            "but so because since as when whenever while which who where that though although to for with without at"
                    + " from by after before during until like than too now again lately recently already anymore"
                    + " here there together instead ago last every once twice all very really just also even still"
                    + " these nowadays currently mostly daily ever yet either please btw lol haha i we he she they"
                    + " is are was were has have had will would can back right earlier through around into up out"
                    + " off down if then not along across better called named near cause 'cause a an the this some first");

    /** Words that go on with the phrase only if something concrete follows. */
    private static final Set<String> JOINS = Relations.words("of and or in on about over");

    private static final Set<String> DETERMINERS = Relations.words("a an the some my our");

    /** Words that point at something said elsewhere, so that the phrase means nothing alone. */
    private static final Set<String> POINTERS = Relations.words(
            "it it's its that that's this these those them they their you your yours you're him her his me us myself"
                    + " how what when where why who which whatever something anything everything nothing someone"
                    + " anyone everyone one ones both each such another other others more most much many any no none"
                    + " not never neither being having getting same");

    private static final Set<String> VAGUE = Relations.words(
            "thing stuff lot lots bit way time idea moment place part kind sort type few couple ton tons bunch day"
                    + " week month year life chance feeling look pic picture photo shot support help word point"
                    + " experience journey vibe energy sound thought plan step break difference progress sense fun"
                    + " blast decision choice mistake effort change challenge risk plunge opportunity people world"
                    + " new great good awesome amazing cool nice own lovely best hard well bed sleep work home mind"
                    + " question problem issue doubt goal dream passion attitude spirit enthusiasm advice offer"
                    + " hearing seeing doing making taking trying going working looking feel track touch sure"
                    + " little big whole different special favorite favourite latest first second next end start"
                    + " safe building connections friend theme promise impact deal list call process result color colour detail view message note while memory connection power");

    private Phrases() {}

    /** The proper name that the text starts with. */
    static Optional<String> name(String text) {
        Matcher name = NAMED.matcher(text);
        if (!name.find() || name.group(1).endsWith("'s") || isPointer(name.group(1))) {
            return Optional.empty();
        }
        return Optional.of(name.group(1).replaceAll("[-']+$", ""));
    }

    /** A name as typed by someone who uses no capitals: a bare phrase of a few words. */
    static Optional<String> uncapitalisedName(String text) {
        return thing(text).filter(thing -> thing.matches("(?!(?:an?|the|some|their) )\\p{L}+(?: \\p{L}+)?"));
    }

    /** The noun phrase or quoted title that the text starts with, in the third person. */
    static Optional<String> thing(String text) {
        Matcher title = TITLED.matcher(text);
        if (title.find()) {
            return Optional.of(title.group());
        }
        List<String> words = phrase(upToPunctuation(text.replaceFirst(ADJECTIVE_AND_COMMA, "$1")));
        if (CUT_VERB.matcher(text).lookingAt() || words.isEmpty() || words.size() > MAX_WORDS || !isConcrete(words)) {
            return Optional.empty();
        }
        return Optional.of(String.join(" ", words).replaceAll("\\b(?:my|our)\\b", "their"));
    }

    /** Each item of "tea, coffee and dark chocolate"; or the one phrase that the text starts with. */
    static List<String> things(String text) {
        Matcher list = Pattern.compile(
                        "^((?:[\\p{L}+#-]+(?: [\\p{L}-]+)?, ){0,6}[\\p{L}+#.-]+(?: [\\p{L}-]+)?),? and (.+)")
                .matcher(text);
        if (!list.find()) {
            return thing(text).stream().toList();
        }
        List<String> items = new ArrayList<>();
        for (String item : list.group(1).split(", ", 0)) {
            Optional<String> thing = thing(item);
            thing.ifPresent(items::add);
            if (thing.filter(item::equals).isEmpty()) {
                return items;
            }
        }
        // "tea and cake" ends a list, but "tea and cake makes me happy" starts a clause.
        String last = upToPunctuation(list.group(2)).strip();
        thing(last).filter(thing -> thing.split(" ", 0).length <= 2).ifPresent(items::add);
        return items;
    }

    /**
     * The object with the short phrase that narrows it, if the text has one: "coffee without sugar" and "meetings at
     * 9" are not the same facts as "coffee with sugar" and "meetings at 10".
     */
    static String qualified(String object, String text, boolean namesAndNumbersOnly) {
        int at = text.indexOf(object);
        Matcher qualifier = QUALIFIER.matcher(at < 0 ? "" : text.substring(at + object.length()));
        if (!qualifier.find()) {
            return object;
        }
        String words = qualifier.group(1).replaceFirst(" (?:now|these days|instead)$", "");
        boolean specific = words.matches(".*(?:[\\p{Lu}\\d]|without|\\bno ).*");
        boolean vague = Arrays.stream(words.split(" ", 0))
                .anyMatch(word -> !word.equals("no") && (isPointer(word) || word.matches("I|my|now|sure|once|all|a")));
        return vague || (namesAndNumbersOnly && !specific) ? object : object + " " + words;
    }

    private static String upToPunctuation(String text) {
        Matcher mark = PUNCTUATION.matcher(text);
        return mark.find() ? text.substring(0, mark.start()) : text;
    }

    private static List<String> phrase(String text) {
        List<String> words = new ArrayList<>();
        for (String word : text.strip().split(" +", 0)) {
            String lower = word.toLowerCase(Locale.ROOT);
            boolean opens = words.isEmpty() || isJoin(words.get(words.size() - 1));
            boolean follows = !words.isEmpty() && words.get(words.size() - 1).endsWith("ing");
            boolean insideName = !word.equals(lower) && !word.equals("I");
            boolean intensifies = lower.matches("really|very")
                    && words.size() == 1
                    && words.get(0).matches("an?|some");
            boolean allowed = ((opens || follows) && DETERMINERS.contains(lower))
                    || intensifies
                    || (lower.equals("first") && words.size() == 1)
                    || (lower.equals("to") && words.size() == 1 && words.get(0).matches("going|listening"));
            if (word.isEmpty() || (ENDS.contains(lower) && !allowed && !insideName)) {
                break;
            }
            words.add(word);
        }
        return withoutLooseEnd(words);
    }

    /** Cuts "a class in the" back to "a class", and "a park and played" to "a park". */
    private static List<String> withoutLooseEnd(List<String> words) {
        for (int at = 1; at < words.size(); at++) {
            if (isJoin(words.get(at))) {
                List<String> rest = withoutLooseEnd(words.subList(at + 1, words.size()));
                boolean goesOn = !words.get(at).matches("and|or") && !rest.isEmpty() && isConcrete(rest);
                if (goesOn && at + 1 + rest.size() <= MAX_WORDS) {
                    return words.subList(0, at + 1 + rest.size());
                }
                return words.get(at).equals("of") ? List.of() : words.subList(0, at);
            }
        }
        return words;
    }

    private static boolean isConcrete(List<String> words) {
        if (isJoin(words.get(0)) || words.stream().anyMatch(word -> isPointer(word) || word.contains("…"))) {
            return false;
        }
        int head = 0;
        while (head + 1 < words.size() && !isJoin(words.get(head + 1))) {
            head++;
        }
        String noun = words.get(head).toLowerCase(Locale.ROOT);
        boolean quantity = head + 1 < words.size() && noun.matches("lots?|bunch|couple|tons?");
        return quantity
                || !(VAGUE.contains(noun)
                        || VAGUE.contains(noun.replaceFirst("s$", ""))
                        || DETERMINERS.contains(noun)
                        || noun.equals("to")
                        || String.join("", words).codePoints().noneMatch(Character::isLetter));
    }

    private static boolean isPointer(String word) {
        return POINTERS.contains(word.toLowerCase(Locale.ROOT)) && !word.matches("US|IT|WHO");
    }

    private static boolean isJoin(String word) {
        return JOINS.contains(word);
    }
}
