package dev.memwarden.engine.personal.subject;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The canonical forms of identifiers, for recognising a person by keyed hashes alone: a text mentions the subject if
 * the hash of one of its forms is the hash of one of the subject's.
 */
public final class Forms {
    private static final Pattern ID_IN_TEXT = Pattern.compile("[a-z0-9]++(?:[_-][a-z0-9]++){0,8}+");
    private static final int LONGEST_NAME = 5;

    private Forms() {}

    /** The forms of one of the subject's identifiers. */
    public static Set<String> of(Subject.Term term, String value) {
        return switch (term) {
            case EMAIL -> Set.of(EmailForms.ofSubject(value));
            case PHONE -> PhoneForms.ofSubject(value);
            case USER_ID -> Set.of(value);
            case OTHER ->
                Lead.given(value).isUnique()
                        ? Set.of(Codes.ofUnique(Lead.given(value).value()))
                        : Set.of();
            case NAME ->
                Name.formsOf(value).stream()
                        .flatMap(name -> ofWords(name.parts()).stream())
                        .collect(Collectors.toSet());
        };
    }

    /** The forms of everything in a text that could be an identifier of that kind. */
    public static Set<String> in(String text, Subject.Term term) {
        Folded folded = Folded.of(text);
        Set<String> forms = new HashSet<>();
        switch (term) {
            case EMAIL -> EmailForms.in(folded).forEach(email -> forms.add(email.form()));
            case PHONE ->
                PhoneForms.in(folded).stream()
                        .filter(PhoneForms.Candidate::whole)
                        .forEach(phone -> forms.addAll(phone.forms()));
            case USER_ID ->
                ID_IN_TEXT
                        .matcher(folded.text())
                        .results()
                        .filter(id -> SubjectMatcher.isDistinctive(id.group()))
                        .forEach(id -> forms.add(folded.written(id.start(), id.end())));
            case OTHER -> Codes.in(folded).forEach(code -> forms.add(code.form()));
            case NAME -> addNames(Word.split(folded), forms);
        }
        return forms;
    }

    /** An identifier that has this form: what an officer could have typed. */
    public static String identifierOf(Subject.Term term, String form) {
        return switch (term) {
            case PHONE -> (form.startsWith("i") ? "+" : "") + form.substring(1);
            case OTHER -> "id=" + form;
            default -> form;
        };
    }

    /** Names of three words or more are tried only from a capital, which keeps the number of forms down. */
    private static void addNames(List<Word> words, Set<String> forms) {
        for (int first = 0; first < words.size(); first++) {
            Word word = words.get(first);
            int longest = word.capitalised() || word.unspaced() ? LONGEST_NAME : 2;
            for (int end = first + 1; end <= Math.min(words.size(), first + longest); end++) {
                if (end > first + 1 || word.capitalised()) {
                    forms.addAll(ofWords(words.subList(first, end)));
                }
            }
        }
    }

    private static List<String> ofWords(List<Word> words) {
        return List.of(sorted(words, Word::plain), sorted(words, Word::spelledOut));
    }

    private static String sorted(List<Word> words, Function<Word, String> spelling) {
        return words.stream().map(spelling).sorted().collect(Collectors.joining(" "));
    }
}
