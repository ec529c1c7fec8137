package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads from one text, which is by or about the subject, what else they are known by. */
public final class LeadReader {
    /**
     * A lead, and the words that show it.
     *
     * @param local whether it points to the subject only when this writer says it, as "my sister" does
     */
    public record Reading(Lead lead, Mention place, boolean local) {}

    /** How a text is tied to the subject. */
    public enum Voice {
        /** They wrote it. */
        OWN,
        /** It names them. */
        NAMED,
        /** It goes on about them, or is a field of their record. */
        IMPLIED
    }

    private static final Set<Clue> NAMES = EnumSet.of(
            Clue.FULL_NAME,
            Clue.INITIAL_AND_SURNAME,
            Clue.GIVEN_NAME,
            Clue.SURNAME,
            Clue.SHORT_FORM,
            Clue.NEAR_SPELLING);
    private static final Pattern TOKEN =
            Pattern.compile("(?<![\\w@./-])@?[a-z0-9]++(?:[._/-][a-z0-9]++){0,6}+(?![@\\w])");
    private static final Pattern MORE_GROUPS = Pattern.compile("(?: [a-z]{0,4}\\d[a-z0-9]{1,5}+(?![./:-]?\\w)){1,8}");
    private static final Pattern PREFIXED = Pattern.compile("[a-z]{1,5}[/-]?\\d{5,12}[a-z]?");
    private static final Pattern SENTENCE_END = Pattern.compile("(?s).*(?:\\p{L}{4}[.!?] |\\n)");
    private static final Pattern WRITER =
            Pattern.compile("(?<![a-z])(?:i|i'm|my|me|mine|ich|meine?|je|mon|yo)(?![a-z])");
    private static final Pattern THIRD_PERSON =
            Pattern.compile("(?<![a-z])(?:she|he|her|his|their|your|seine?|ihre?|son|sa|jej|jego|haar)(?![a-z])|'s ");
    private static final Pattern OLD_YEAR = Pattern.compile("19\\d\\d|200\\d");
    private static final int SHORTEST_CODE = 5;
    private static final int REACH = 200;
    private static final int BESIDE = 40;
    private static final int LONGEST_TEXT = 20_000;

    private final String text;
    private final Passage passage;
    private final Folded folded;
    private final Voice voice;
    private final Set<String> givenNames;
    private final Set<String> familiar;
    private final boolean uncapitalised;
    private final List<Mention> known;
    private final Portion theirs;
    private final BitSet taken = new BitSet();
    private final List<Reading> found = new ArrayList<>();

    private LeadReader(Subject subject, String text, List<Mention> mentions, Voice voice) {
        List<Name> names = subject.names().stream()
                .map(Name::asTyped)
                .filter(name -> name.size() > 1)
                .toList();
        givenNames = names.stream().map(name -> name.given().plain()).collect(Collectors.toSet());
        familiar = names.stream()
                .flatMap(name -> ShortForms.familiar(name).stream())
                .collect(Collectors.toSet());
        uncapitalised = text.chars().noneMatch(Character::isUpperCase);
        this.text = text;
        this.voice = voice;
        passage = Passage.of(text);
        folded = passage.folded();
        known = mentions.stream()
                .filter(mention -> mention.clue().certain() || NAMES.contains(mention.clue()))
                .toList();
        theirs = Portion.ofMessage(text, known);
        known.forEach(mention -> taken.set(mention.start(), mention.end()));
    }

    /** A long text is read only around its first mention of the subject. */
    public static List<Reading> read(Subject subject, String text, List<Mention> mentions, Voice voice) {
        int from = Math.max(0, mentions.stream().mapToInt(Mention::start).min().orElse(0) - LONGEST_TEXT / 2);
        int to = Math.min(text.length(), from + LONGEST_TEXT);
        List<Mention> within = mentions.stream()
                .filter(mention -> mention.end() <= to)
                .map(mention -> moved(mention, -from))
                .toList();
        LeadReader reader = new LeadReader(subject, text.substring(from, to), within, voice);
        reader.readContacts();
        reader.readPlacesAndDates();
        reader.readCodes();
        reader.readPhones();
        reader.readUnlabelledCodes();
        reader.readNames();
        return reader.found.stream()
                .filter(reading -> !reading.lead.forms().isEmpty())
                .map(reading -> new Reading(reading.lead, moved(reading.place, from), reading.local))
                .toList();
    }

    private static Mention moved(Mention mention, int by) {
        return new Mention(mention.start() + by, mention.end() + by, mention.clue());
    }

    private void readContacts() {
        for (EmailForms.Candidate email : passage.emails()) {
            Mention place = folded.mention(email.start(), email.end(), Clue.LEAD);
            if (email.form().matches("[^@]+@.+\\..+")) {
                boolean given =
                        known.stream().anyMatch(one -> one.clue() == Clue.EMAIL && one.start() == place.start());
                boolean spellsName = known.stream()
                        .anyMatch(one ->
                                one.clue().certain() && one.start() >= place.start() && one.end() <= place.end());
                if (!given && (spellsName || isSaidOfOneself(place) || isAnnouncedContact(place))) {
                    found.add(new Reading(
                            new Lead(Lead.Kind.EMAIL, folded.written(email.start(), email.end())), place, false));
                }
                taken.set(place.start(), place.end());
            }
        }
    }

    private void readPhones() {
        for (PiiSpan phone :
                Codes.hasDigit(text) ? PiiFinder.find(text, Set.of(PiiType.PHONE_NUMBER)) : List.<PiiSpan>of()) {
            Mention place = new Mention(phone.start(), phone.end(), Clue.LEAD);
            if (isAnnouncedContact(place) && PhoneForms.isValid(phone.in(text))) {
                add(Lead.Kind.PHONE, place);
            }
        }
    }

    private boolean isAnnouncedContact(Mention place) {
        return wordsBefore(place)
                .filter(words -> LeadCues.CONTACT.matcher(words).find()
                        && (!LeadCues.SENT_TO.matcher(words).find()
                                || WRITER.matcher(words).find()))
                .filter(words -> voice == Voice.NAMED || !words.isBlank())
                .isPresent();
    }

    private void readPlacesAndDates() {
        for (Dates.Candidate date : Dates.in(folded)) {
            Mention place = folded.mention(date.start(), date.end(), Clue.LEAD);
            boolean old = OLD_YEAR.matcher(folded.text())
                    .region(date.start(), date.end())
                    .find();
            if (isAnnounced(place, LeadCues.BIRTH)
                    || (old && isListedWithName(place))
                    || (LeadCues.BORN_AFTER
                                    .matcher(folded.text())
                                    .region(date.end(), folded.text().length())
                                    .lookingAt()
                            && wordsBefore(place).isPresent())) {
                add(Lead.Kind.BIRTH_DATE, place);
            }
            taken.set(place.start(), place.end());
        }
        for (Codes.Candidate street : new Streets(passage)
                .addresses(at -> LeadCues.ADDRESS.matcher(cueBefore(at)).find())) {
            Mention place = folded.mention(street.start(), street.end(), Clue.LEAD);
            // "Meet Anna at 4 Mill Lane" gives nobody's home.
            boolean listed = voice == Voice.NAMED && cueBefore(street.start()).matches("(?s).*[,(:;|] ?\"?");
            if (wordsBefore(place).isPresent()
                    && (listed
                            || isSaidOfOneself(place)
                            || LeadCues.ADDRESS
                                    .matcher(cueBefore(street.start()))
                                    .find())) {
                add(Lead.Kind.ADDRESS, place);
            }
        }
    }

    private void readCodes() {
        for (Matcher token = TOKEN.matcher(folded.text()); token.find(); ) {
            String cue = cueBefore(token.start());
            boolean digits = Codes.hasDigit(token.group());
            Mention place = folded.mention(token.start(), token.end(), Clue.LEAD);
            if (token.group().startsWith("@")
                    || (isHandle(token.group(), digits)
                            && LeadCues.HANDLE.matcher(cue).find())) {
                boolean beside = voice == Voice.NAMED
                        && wordsBefore(place)
                                .filter(words -> words.matches("\\W{1,3}"))
                                .isPresent();
                if (beside
                        || (token.group().startsWith("@") && isSaidOfOneself(place))
                        || isAnnounced(place, LeadCues.HANDLE)
                        || (voice == Voice.OWN && cue.matches("(?s).*\\b(?:i'?m|i am|ich bin|me at|me as) "))) {
                    add(Lead.Kind.HANDLE, place);
                }
            } else if (digits && LeadCues.NUMBER.matcher(cue).find()) {
                Matcher more = MORE_GROUPS
                        .matcher(folded.text())
                        .region(token.end(), folded.text().length());
                Mention whole = more.lookingAt() ? folded.mention(token.start(), more.end(), Clue.LEAD) : place;
                if (Codes.of(text.substring(whole.start(), whole.end())).length() >= SHORTEST_CODE
                        && (wordsBefore(whole).isPresent() || standsBeforeName(whole))) {
                    add(Lead.Kind.NUMBER, whole);
                }
            }
        }
    }

    /** A number whose label is in words that are not known here, or that has none but looks like a person's. */
    private void readUnlabelledCodes() {
        for (Matcher token = TOKEN.matcher(folded.text()); token.find(); ) {
            Mention place = folded.mention(token.start(), token.end(), Clue.LEAD);
            String cue = cueBefore(token.start());
            if (token.group().chars().filter(Character::isDigit).count() >= SHORTEST_CODE
                    && !LeadCues.THING.matcher(cue).find()) {
                boolean labelled = isAnnounced(place, LeadCues.ANY_NUMBER);
                boolean prefixed = PREFIXED.matcher(token.group()).matches();
                if ((labelled && (voice != Voice.OWN || isSaidOfOneself(place)))
                        || (prefixed && (isListedWithName(place) || isSaidOfOneself(place)))) {
                    add(Lead.Kind.NUMBER, place);
                }
            }
        }
    }

    private boolean isSaidOfOneself(Mention place) {
        return voice == Voice.OWN
                && wordsBefore(place)
                        .filter(words -> words.endsWith("i am ")
                                || words.endsWith("i'm ")
                                || Passage.of(words).words().stream()
                                        .anyMatch(word -> SmallWords.MY.contains(word.plain())))
                        .isPresent();
    }

    private static boolean isHandle(String token, boolean digits) {
        return token.length() >= SHORTEST_CODE
                && Character.isLetter(token.charAt(0))
                && (digits || !Lexicon.isOrdinary(token));
    }

    private void readNames() {
        Descriptions descriptions = new Descriptions(passage, found);

        for (int at = 0; at < passage.words().size(); at++) {
            Mention place = passage.mention(at, at, Clue.LEAD);
            Optional<Mention> name = known.stream()
                    .filter(one -> NAMES.contains(one.clue()) && one.start() == place.start())
                    .findFirst();
            if (name.isPresent()) {
                int last = at;
                while (passage.has(last + 1)
                        && passage.mention(last + 1, last + 1, Clue.LEAD).end()
                                <= name.get().end()) {
                    last++;
                }
                descriptions.read(at, last, voice == Voice.OWN);
                readFormerName(at, last);
                at = last;
            } else if (isOwnGivenName(at)
                    && passage.gapAfter(at).equals(" ")
                    && passage.looksLikeName(at + 1)
                    && LeadCues.NAME_CHANGED.matcher(folded.text()).find()) {
                add(Lead.Kind.OTHER_NAME, passage.mention(at + 1, at + 1, Clue.LEAD));
            } else if (mayBeName(at)) {
                readName(at, descriptions);
            }
        }
    }

    /** "Formerly Anna Lind", where the given name is the known one. */
    private void readFormerName(int first, int last) {
        if (first == last
                && passage.gapAfter(last).equals(" ")
                && mayBeName(last + 1)
                && LeadCues.FORMER_NAME
                        .matcher(cueBefore(passage.word(first).start()))
                        .find()) {
            add(Lead.Kind.OTHER_NAME, passage.mention(last + 1, last + 1, Clue.LEAD));
        }
    }

    private void readName(int at, Descriptions descriptions) {
        Word word = passage.word(at);
        boolean isFamiliar = familiar.contains(word.plain());
        String cue = cueBefore(word.start());
        Mention place = passage.mention(at, at, Clue.LEAD);
        boolean twoWords = passage.gapAfter(at).matches("[ -]") && passage.looksLikeName(at + 1);
        if (LeadCues.FORMER_NAME.matcher(cue).find()
                || LeadCues.UNTIL_MARRIED
                        .matcher(folded.text())
                        .region(word.end(), folded.text().length())
                        .lookingAt()) {
            if (wordsBefore(place).isPresent()) {
                add(
                        isFamiliar ? Lead.Kind.NICKNAME : Lead.Kind.OTHER_NAME,
                        passage.mention(at, twoWords ? at + 1 : at, Clue.LEAD));
            }
        } else if (!twoWords
                && (isAnnounced(place, LeadCues.NICKNAME)
                        || isQuotedBesideName(word, place)
                        || (voice == Voice.OWN
                                && isFamiliar
                                && ClauseWords.INTRODUCTION.matcher(cue).find()))) {
            add(Lead.Kind.NICKNAME, place);
            descriptions.read(at, at, true);
        }
    }

    private boolean isOwnGivenName(int at) {
        return givenNames.contains(passage.word(at).plain())
                && (voice == Voice.OWN
                        || wordsBefore(passage.mention(at, at, Clue.LEAD)).isPresent());
    }

    private boolean mayBeName(int at) {
        Word word = passage.word(at);
        return word.plain().length() > 2
                && !SmallWords.has(word)
                && !Lexicon.isPlaceOrThing(word.plain())
                && (word.capitalised()
                        ? !passage.startsSentence(at) || !Lexicon.isOrdinary(word.plain())
                        : voice == Voice.OWN
                                && (passage.isEnglish() || uncapitalised)
                                && !Lexicon.isOrdinary(word.plain()));
    }

    private boolean isQuotedBesideName(Word word, Mention place) {
        return "\"“„«".indexOf(folded.at(word.start() - 1)) >= 0
                && "\"”“»".indexOf(folded.at(word.end())) >= 0
                && !JsonRecords.isJson(text)
                && known.stream().anyMatch(name -> place.start() > name.end() && place.start() - name.end() <= 3);
    }

    private boolean isAnnounced(Mention place, Pattern cue) {
        return wordsBefore(place).filter(words -> cue.matcher(words).find()).isPresent();
    }

    /** The folded words that lead up to a place, from the subject's name or the start of their sentence; empty if they turn to someone else. */
    private Optional<String> wordsBefore(Mention place) {
        int from = known.stream()
                .mapToInt(Mention::end)
                .filter(end -> end <= place.start())
                .max()
                .orElse(-1);
        if (voice == Voice.NAMED && (from < 0 || place.start() - from > REACH || !theirs.covers(place.start()))) {
            return Optional.empty();
        }
        String written = text.substring(Math.max(Math.max(0, from), place.start() - REACH), place.start());
        String between = voice == Voice.OWN ? SENTENCE_END.matcher(written).replaceFirst("") : written;
        String words = SubjectMatcher.fold(between);
        boolean turnsAway =
                (voice == Voice.OWN ? THIRD_PERSON : WRITER).matcher(words).find();
        return turnsAway || namesSomeoneElse(between) ? Optional.empty() : Optional.of(words);
    }

    /** "Customer C-1042 (Anna Berg)". */
    private boolean standsBeforeName(Mention place) {
        return theirs.covers(place.start())
                && known.stream()
                        .anyMatch(name -> name.start() >= place.end()
                                && name.start() - place.end() <= BESIDE
                                && text.substring(place.end(), name.start())
                                        .matches("[^\\p{L}\\n}]*(?:\\w*name\\W*)?"));
    }

    /** As in a row of a table, or in brackets. */
    private boolean isListedWithName(Mention place) {
        return voice == Voice.NAMED
                && (standsBeforeName(place)
                        || wordsBefore(place)
                                .filter(words -> words.matches("[^\\n]{0,40}[,;|(\\t] ?\"?"))
                                .isPresent());
    }

    private static boolean namesSomeoneElse(String between) {
        Passage words = Passage.of(between);
        return Kinship.in(between).isPresent()
                || IntStream.range(0, words.words().size())
                        .anyMatch(at -> ClauseWords.nameStartsAt(words, at)
                                && (words.isEnglish()
                                        || Lexicon.isGivenName(words.word(at).plain())));
    }

    private String cueBefore(int index) {
        return folded.text().substring(Math.max(0, index - 2 * BESIDE), index);
    }

    private void add(Lead.Kind kind, Mention place) {
        if (taken.get(place.start(), place.end()).isEmpty()) {
            taken.set(place.start(), place.end());
            found.add(new Reading(
                    new Lead(
                            kind,
                            Unescaped.of(text.substring(place.start(), place.end()))
                                    .text()),
                    place,
                    false));
        }
    }
}
