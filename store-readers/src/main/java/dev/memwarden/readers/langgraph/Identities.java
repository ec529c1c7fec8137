package dev.memwarden.readers.langgraph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The fields of one object that say who it is about.
 *
 * @param byPrefix under "" those of the object as a whole; under "agent" such fields as agent_name and agent_email
 */
record Identities(Map<String, List<StatePlace>> byPrefix) {
    private static final Pattern NAME = Pattern.compile(
            "(first|last|full|sur|user|nick|vor|nach|familien|kunden)?name"
                    + "|(pr[eé])?nom|nombre|apellidos?|(cog)?nome|(voor|achter)?naam|imi[eę]|nazwisko|navn|namn|имя|фамилия|姓名|氏名|名前|이름");
    private static final Pattern PHONE =
            Pattern.compile("(tele)?phone|t[eé]l([eé]fono?|[eé]phone|efoon|efone)?|mobile?|handy");
    private static final Pattern MAIL = Pattern.compile("e?mail|courriel|correo");
    private static final Pattern PERSON = Pattern.compile(
            "user|customer|client[e]?|patient|paciente|person|contact|employee|member|applicant|candidate|holder|guest|student|kund(e|in)|klant|klient");
    private static final Pattern FILLER = Pattern.compile(
            "first|last|full|given|family|middle|maiden|display|legal|e|address|number|work|home|current");
    private static final Pattern PERSONAL = Pattern.compile(
            "iban|bic|add?ress?e?|street|city|zip|post(al|code)|birth.*|dob|age|gender|ssn|passport|salary|diagnosis|geburt.*|anschrift");
    private static final Pattern FULL_NAME = Pattern.compile(
            "\\p{Lu}[\\p{L}\\p{M}'’.,-]*+( [\\p{L}\\p{M}'’.-]++){0,3} \\p{Lu}[\\p{L}\\p{M}'’.-]*+|\\p{IsHan}{2,5}");
    private static final Pattern ADDRESS = Pattern.compile("[^\\s@]++@[^\\s@]++");
    private static final Pattern IBAN = Pattern.compile("[A-Z]{2}\\d\\d[A-Z\\d ]{10,38}");
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final int LONGEST = 120;

    static Identities of(List<StatePlace> fields, boolean wholeState) {
        Map<String, List<StatePlace>> found = new LinkedHashMap<>();
        for (StatePlace field : fields) {
            List<String> words = wordsOf(field.key());
            List<StatePlace> identifying = identifying(field, words);
            if (!identifying.isEmpty()) {
                found.computeIfAbsent(prefixOf(words), prefix -> new ArrayList<>())
                        .addAll(identifying);
            }
        }
        List<String> people =
                found.keySet().stream().filter(PERSON.asMatchPredicate()).toList();
        if (people.size() == 1) {
            List<StatePlace> theirs = found.computeIfAbsent("", prefix -> new ArrayList<>());
            theirs.addAll(found.getOrDefault(people.get(0), List.of()));
            found.put(people.get(0), theirs);
        }
        if (!wholeState) {
            addByShape(fields, found);
        }
        return new Identities(found);
    }

    /** The prefix of the identity that a field belongs to; "" if it has none of its own. */
    String prefixFor(StatePlace field) {
        String words = String.join("_", wordsOf(field.key())) + "_";
        return byPrefix.keySet().stream()
                .filter(prefix -> words.startsWith(prefix + "_"))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    /** Whether a channel holds someone's particulars rather than the graph's own affairs. */
    static boolean isPersonal(StatePlace field) {
        return wordsOf(field.key()).stream().anyMatch(PERSONAL.asMatchPredicate());
    }

    static boolean isName(StatePlace field) {
        return wordsOf(field.path().substring(field.path().lastIndexOf('.') + 1)).stream()
                        .anyMatch(NAME.asMatchPredicate())
                || FULL_NAME.matcher(field.text()).matches();
    }

    private static List<StatePlace> identifying(StatePlace field, List<String> words) {
        boolean name =
                words.stream().anyMatch(NAME.asMatchPredicate()) && !field.key().equals("lg_name");
        if (!field.isLeaf()) {
            return name && field.content().isObject()
                    ? StatePlace.in(field.content(), field.path()).stream()
                            .filter(part -> part.isLeaf() && !part.text().isEmpty())
                            .toList()
                    : List.of();
        }
        String text = field.text();
        boolean person = PERSON.matcher(prefixOf(words)).matches();
        boolean identifies = !text.isEmpty()
                && text.length() <= LONGEST
                && ((name && (person || text.contains(" ") || !Character.isLowerCase(text.charAt(0))))
                        || (words.stream().anyMatch(MAIL.asMatchPredicate())
                                && ADDRESS.matcher(text).matches())
                        || (words.stream().anyMatch(PHONE.asMatchPredicate()) && text.matches("[\\d\\s+()./-]{6,}"))
                        || (person
                                && (words.contains("id")
                                        || FULL_NAME.matcher(text).matches())));
        return identifies ? List.of(field) : List.of();
    }

    /** For keys in other languages: one name, beside one e-mail address or an account number. */
    private static void addByShape(List<StatePlace> fields, Map<String, List<StatePlace>> found) {
        List<StatePlace> free = fields.stream()
                .filter(field -> field.isLeaf() && field.text().length() <= LONGEST)
                .filter(field -> found.values().stream()
                        .flatMap(List::stream)
                        .noneMatch(slot -> slot.key().equals(field.key())))
                .toList();
        List<StatePlace> own = found.getOrDefault("", new ArrayList<>());
        List<StatePlace> names = matching(free, FULL_NAME);
        List<StatePlace> addresses = matching(free, ADDRESS);
        if (own.stream().noneMatch(Identities::isName)
                && names.size() == 1
                && (!own.isEmpty()
                        || addresses.size() == 1
                        || !matching(free, IBAN).isEmpty())) {
            own.addAll(names);
            own.addAll(addresses.size() == 1 ? addresses : List.of());
            found.put("", own);
        }
    }

    private static List<StatePlace> matching(List<StatePlace> fields, Pattern shape) {
        return fields.stream()
                .filter(field -> shape.matcher(field.text()).matches())
                .toList();
    }

    private static String prefixOf(List<String> words) {
        return words.stream()
                .filter(word -> !word.equals("id")
                        && List.of(NAME, PHONE, MAIL, FILLER).stream()
                                .noneMatch(kind -> kind.matcher(word).matches()))
                .collect(Collectors.joining("_"));
    }

    private static List<String> wordsOf(String key) {
        return Arrays.stream(WORD_BREAK.split(key))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
