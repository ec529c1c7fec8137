package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds every mention of one subject in a text. Thread-safe, and linear in the length of the text. */
public final class SubjectMatcher {
    /** A path or an account on Windows, where a backslash before a name is no escape. */
    private static final Pattern WINDOWS_NAME =
            Pattern.compile("(?<![A-Za-z])(?:[A-Za-z]:|Users|[A-Z]{2,15}+)\\\\[^\\s\"]{1,400}+");

    private static final Set<Clue> PARTS = EnumSet.of(Clue.GIVEN_NAME, Clue.SURNAME, Clue.SHARED_NAME_PART);

    private final Set<String> emails;
    private final Set<String> phones;
    private final Set<String> codes;
    private final Map<String, String> userIds;
    private final List<NameMatcher> names = new ArrayList<>();
    private final List<UnspacedNameMatcher> unspacedNames = new ArrayList<>();
    private final Set<String> alikeForms;
    private final List<SubjectMatcher> namesInAddresses;
    private final Set<Clue> doubted = ConcurrentHashMap.newKeySet();

    public SubjectMatcher(Subject subject) {
        emails = subject.emails().stream().map(EmailForms::ofSubject).collect(Collectors.toSet());
        phones = subject.phones().stream()
                .flatMap(phone -> PhoneForms.ofSubject(phone).stream())
                .collect(Collectors.toSet());
        codes = subject.leads().stream()
                .filter(Lead::isUnique)
                .map(lead -> Codes.ofUnique(lead.value()))
                .collect(Collectors.toSet());
        userIds = subject.userIds().stream()
                .filter(id -> !fold(id).isEmpty())
                .collect(Collectors.toMap(id -> id, SubjectMatcher::fold));
        namesInAddresses = !subject.names().isEmpty()
                ? List.of()
                : subject.emails().stream()
                        .map(email -> email.replaceFirst("[+@].*", ""))
                        .filter(local -> local.matches("\\p{L}{3,}(?:[._]\\p{L}{3,}){1,2}")
                                && !Arrays.stream(local.split("[._]")).allMatch(Lexicon::isOrdinary))
                        .map(local -> new SubjectMatcher(Subject.named(local.replaceAll("[._]", " "))))
                        .toList();
        List<Name> allNames = subject.names().stream()
                .flatMap(typed -> Name.formsOf(typed).stream())
                .toList();
        alikeForms = subject.names().stream()
                .flatMap(name -> AlikeNames.of(name).stream())
                .collect(Collectors.toSet());
        for (String typed : subject.names()) {
            for (Name name : Name.formsOf(typed)) {
                if (name.size() > 1 && name.unspaced()) {
                    unspacedNames.add(new UnspacedNameMatcher(name, typed));
                } else if (name.size() > 0) {
                    names.add(new NameMatcher(name, allNames, doubted));
                }
            }
        }
    }

    /** The mentions, in no order; they may overlap. */
    public List<Mention> find(String text) {
        return find(text, Passage.of(text));
    }

    /** The same, for a text that has been read already. */
    public List<Mention> find(String text, Passage passage) {
        List<Mention> found = findDecoded(text, passage);
        if (text.indexOf('\\') >= 0) {
            for (Matcher path = WINDOWS_NAME.matcher(text); path.find(); ) {
                int start = path.start();
                String slashed = path.group().replace('\\', '/');
                findDecoded(slashed, Passage.of(slashed)).stream()
                        .map(mention -> new Mention(start + mention.start(), start + mention.end(), mention.clue()))
                        .filter(mention -> mention.clue().certain() && !found.contains(mention))
                        .forEach(found::add);
            }
        }
        return found;
    }

    private List<Mention> findDecoded(String text, Passage passage) {
        List<Mention> found = new ArrayList<>();
        Folded folded = passage.folded();
        findUserIds(folded, found);
        if (!codes.isEmpty()) {
            passage.codes().stream()
                    .filter(code -> codes.contains(code.form()))
                    .forEach(code -> found.add(folded.mention(code.start(), code.end(), Clue.OTHER_ID)));
        }
        if (!emails.isEmpty()) {
            passage.emails().stream()
                    .filter(email -> emails.contains(email.form()))
                    .forEach(email -> found.add(folded.mention(email.start(), email.end(), Clue.EMAIL)));
        }
        if (!phones.isEmpty()) {
            for (PhoneForms.Candidate phone : passage.phones()) {
                if (!Collections.disjoint(phones, phone.forms())) {
                    found.add(folded.mention(
                            phone.start(), phone.end(), phone.whole() ? Clue.PHONE : Clue.PART_OF_NUMBER));
                }
            }
        }
        for (SubjectMatcher implied : namesInAddresses) {
            implied.find(text, passage).stream()
                    .filter(name -> name.clue() == Clue.FULL_NAME
                            && !text.startsWith("@", name.end())
                            && !text.startsWith("+", name.end()))
                    .forEach(name -> found.add(new Mention(name.start(), name.end(), Clue.NAME_IN_ADDRESS)));
        }
        unspacedNames.forEach(name -> name.find(folded, found));
        if (!names.isEmpty()) {

            names.forEach(name -> name.find(passage, found));
            addAlike(passage, found);
        }
        return found;
    }

    /** The parts of a text that name the subject once they are decoded. See {@link Encodings}. */
    public List<Mention> findEncoded(String text) {
        return Encodings.in(text).stream()
                .filter(reading -> names(reading.text()) > names(text.substring(reading.start(), reading.end())))
                .map(reading -> new Mention(reading.start(), reading.end(), Clue.ENCODED))
                .distinct()
                .toList();
    }

    private long names(String text) {
        return find(text).stream()
                .filter(mention -> mention.clue().certain() || mention.clue() == Clue.SHORT_FORM)
                .count();
    }

    /** A likeness explains the parts of the name that it holds, and adds nothing to a whole name. */
    private void addAlike(Passage passage, List<Mention> found) {
        List<Mention> alike = AlikeNames.in(passage, alikeForms).stream()
                .filter(sighting -> alikeForms.contains(sighting.form()))
                .map(LooseNames.Sighting::place)
                .sorted(Comparator.comparing(Mention::clue))
                .toList();
        if (alike.isEmpty()) {
            return;
        }
        BitSet taken = new BitSet();
        found.stream()
                .filter(mention -> !PARTS.contains(mention.clue()))
                .forEach(mention -> taken.set(mention.start(), mention.end()));
        BitSet explained = new BitSet();
        List<Mention> added = new ArrayList<>();
        for (Mention place : alike) {
            if (place.clue() != Clue.SURNAME
                    && taken.get(place.start(), place.end()).cardinality() < place.end() - place.start()
                    && !explained.get(place.start())) {
                explained.set(place.start(), place.end());
                added.add(place);
            }
        }
        found.removeIf(mention -> PARTS.contains(mention.clue()) && explained.get(mention.start()));
        found.addAll(added);
    }

    /** The mentions that need no person's judgement. */
    public List<Mention> findCertain(String text) {
        return find(text).stream().filter(mention -> mention.clue().certain()).toList();
    }

    /** Whether the texts seen so far named someone else whom this clue would fit as well. */
    public boolean doubts(Clue clue) {
        return doubted.contains(clue);
    }

    /** The text decoded and folded, as it is compared. */
    public static String fold(String text) {
        return Folded.of(text).text();
    }

    /** Whether a user id could not be taken for a word or a quantity when it stands in a text. */
    static boolean isDistinctive(String userId) {
        boolean letters = userId.chars().anyMatch(Character::isLetter);
        boolean others = !userId.chars().allMatch(Character::isLetter);
        return others && userId.length() >= (letters ? 5 : 8);
    }

    private void findUserIds(Folded folded, List<Mention> found) {
        String text = folded.text();
        for (String id : Set.copyOf(userIds.values())) {
            for (int at = text.indexOf(id); at >= 0; at = text.indexOf(id, at + 1)) {
                int end = at + id.length();
                if (!continuesId(folded.at(at - 1)) && !continuesId(folded.at(end))) {
                    boolean longerId = "-_.".indexOf(folded.at(end)) >= 0 && Character.isDigit(folded.at(end + 1));
                    Clue clue = isDistinctive(id) && !longerId ? Clue.USER_ID : Clue.SHORT_USER_ID;
                    found.add(
                            folded.mention(at, end, isUserId(folded.written(at, end)) ? clue : Clue.ID_IN_OTHER_CASE));
                }
            }
        }
    }

    /** Many systems tell two accounts apart by case alone. */
    private boolean isUserId(String written) {
        return userIds.containsKey(written)
                || userIds.containsKey(Normalizer.normalize(written.replaceAll("\\p{Cf}", ""), Normalizer.Form.NFKC));
    }

    private static boolean continuesId(char unit) {
        return Character.isLetterOrDigit(unit) && !LetterFolding.isUnspaced(unit);
    }

    /** The text without anything that may name the subject. */
    public String redact(String text) {
        return Mention.redact(text, find(text));
    }

    /** The text without what surely names the subject. */
    public String redactCertain(String text) {
        return Mention.redact(text, findCertain(text));
    }
}
