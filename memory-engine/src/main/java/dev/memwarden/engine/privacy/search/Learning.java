package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.personal.subject.LeadReader;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Learns from the person's own words, and from what surely names them, what else they are known by. */
final class Learning {
    private static final int MOST_READ = 2000;
    private static final int MOST_CHARACTERS = 500_000;
    private static final int MOST_OF_A_KIND = 12;
    private static final int MOST_NAMES = 4;
    private static final int AROUND = 50;
    private static final Set<Clue> MAY_BE_ANOTHER = Set.of(Clue.GIVEN_NAME, Clue.NAMESAKE);

    private final Subject subject;
    private final SubjectMatcher matcher;
    private final Namesakes namesakes;
    private final Map<Set<String>, Learned> learned = new LinkedHashMap<>();

    Learning(Subject subject, SubjectMatcher matcher, Namesakes namesakes) {
        this.subject = subject;
        this.matcher = matcher;
        this.namesakes = namesakes;
    }

    /** Of a large account, the first and the latest memories are read, the short ones before the long: people introduce themselves, and move. */
    List<Learned> from(Map<Long, Found> found) {
        Set<Scope> likely = Set.copyOf(namesakes.likelyAccounts());
        Map<Boolean, List<Found>> byNaming = found.values().stream()
                .filter(one -> isEvidence(one, found, likely))
                .collect(Collectors.partitioningBy(one -> !one.mentions.isEmpty()));
        List<Found> evidence = byNaming.values().stream()
                .flatMap(all -> IntStream.range(0, all.size())
                        .filter(at -> at < MOST_READ / 2 || at >= all.size() - MOST_READ / 2)
                        .mapToObj(all::get))
                .sorted(Comparator.comparingInt(one -> one.memory().text().length()))
                .toList();
        int count = 0;
        for (long characters = 0; count < evidence.size() && characters < MOST_CHARACTERS; count++) {
            characters += evidence.get(count).memory().text().length();
        }
        evidence.subList(0, count).stream()
                .sorted(Comparator.comparingLong(one -> one.row.row()))
                .forEach(one -> read(one, voiceOf(one, likely)));
        return List.copyOf(learned.values());
    }

    /** Whether two accounts give the name with dates of birth that no slip explains. */
    static boolean showsTwoPeople(Subject subject, List<Learned> learned) {
        List<Learned> births = learned.stream()
                .filter(one -> one.lead().kind() == Lead.Kind.BIRTH_DATE)
                .toList();
        List<Lead> given = subject.leads().stream()
                .filter(lead -> lead.kind() == Lead.Kind.BIRTH_DATE)
                .toList();
        return births.stream()
                .anyMatch(one -> given.stream().anyMatch(lead -> differ(lead, one.lead()))
                        || births.stream()
                                .anyMatch(other -> differ(one.lead(), other.lead())
                                        && !SearchResult.Account.of(one.evidence())
                                                .equals(SearchResult.Account.of(other.evidence()))));
    }

    private static boolean differ(Lead one, Lead other) {
        return one.forms().stream()
                .allMatch(form -> other.forms().stream().allMatch(second -> differingParts(form, second) > 1));
    }

    private static long differingParts(String one, String other) {
        List<String> parts = List.of(one.split(" "));
        List<String> others = List.of(other.split(" "));
        return IntStream.range(0, parts.size())
                .filter(at -> !parts.get(at).equals(others.get(at)))
                .count();
    }

    private boolean isEvidence(Found one, Map<Long, Found> found, Set<Scope> likely) {
        Found before = found.get(one.follows);
        boolean ownAccount = one.clues.contains(Clue.OWN_ACCOUNT);
        return voiceOf(one, likely) == LeadReader.Voice.OWN
                || (one.best().certain() && (!ownAccount || !one.mentions.isEmpty()))
                || MAY_BE_ANOTHER.contains(one.best())
                || isNearlyNamed(one)
                || (before != null && before.best().certain());
    }

    /** By a short form, or with an ending that may or may not be a case's. */
    private boolean isNearlyNamed(Found one) {
        return !namesakes.exist()
                && (one.best() == Clue.SHORT_FORM
                        || (one.best() == Clue.NEAR_SPELLING
                                && subject.names().stream()
                                        .map(SubjectMatcher::fold)
                                        .anyMatch(
                                                SubjectMatcher.fold(one.memory().text())::contains)));
    }

    private LeadReader.Voice voiceOf(Found one, Set<Scope> likely) {
        Memory memory = one.memory();
        Scope account =
                Scope.ofUser(memory.scope().user()).withTenant(memory.scope().tenant());
        // In an account that several people speak in, only the speaker's name tells.
        boolean theirAccount = memory.speaker() == null && likely.contains(account);
        if (((one.clues.contains(Clue.OWN_ACCOUNT) || theirAccount) && memory.origin() == Origin.USER)
                || (one.best().certain() && namesakes.isSpokenBySubject(memory))) {
            return LeadReader.Voice.OWN;
        }
        return one.mentions.isEmpty() ? LeadReader.Voice.IMPLIED : LeadReader.Voice.NAMED;
    }

    private void read(Found one, LeadReader.Voice voice) {
        Memory memory = one.memory();
        // Such a name may be another person's, so all that it teaches is what this writer calls that relative.
        boolean doubtful = voice != LeadReader.Voice.OWN && MAY_BE_ANOTHER.contains(one.best());
        for (LeadReader.Reading reading : LeadReader.read(subject, memory.text(), one.mentions, voice)) {
            if (!doubtful || reading.lead().kind() == Lead.Kind.RELATION) {
                keep(one, memory.text(), reading);
            }
        }
        if (one.best().certain()
                && !memory.metadata().isEmpty()
                && (voice == LeadReader.Voice.OWN || one.mentions.isEmpty())) {
            memory.metadata().forEach((key, value) -> {
                String field = key + ": " + value;
                LeadReader.read(subject, field, matcher.findCertain(field), LeadReader.Voice.IMPLIED)
                        .forEach(reading -> keep(one, field, reading));
            });
        }
    }

    private void keep(Found one, String text, LeadReader.Reading reading) {
        Lead lead = reading.lead();
        Set<SearchResult.Account> onlyIn = reading.local() ? Set.of(one.account()) : Set.of();
        boolean name = lead.kind() == Lead.Kind.NICKNAME || lead.kind() == Lead.Kind.OTHER_NAME;
        long alike = learned.values().stream()
                .filter(other -> other.lead().kind() == lead.kind())
                .count();
        if (learned.computeIfPresent(lead.forms(), (any, earlier) -> earlier.alsoIn(onlyIn)) == null
                && alike < (name ? MOST_NAMES : MOST_OF_A_KIND)
                && subject.leads().stream().allMatch(given -> Collections.disjoint(given.forms(), lead.forms()))
                && !isShared(lead, text)) {
            Mention place = reading.place();
            int start = Math.max(0, place.start() - AROUND);
            int end = Math.min(text.length(), place.end() + AROUND);
            String excerpt = (start > 0 ? "…" : "")
                    + text.substring(start, end).replaceAll("[\\s\\p{Cs}]+", " ")
                    + (end < text.length() ? "…" : "");
            learned.put(lead.forms(), new Learned(lead, one.memory(), excerpt, onlyIn, 0, false));
        }
    }

    private boolean isShared(Lead lead, String text) {
        if (lead.kind() != Lead.Kind.EMAIL && lead.kind() != Lead.Kind.PHONE) {
            return false;
        }
        Subject wider =
                subject.with(lead.kind() == Lead.Kind.EMAIL ? Subject.Term.EMAIL : Subject.Term.PHONE, lead.value());
        SharedContacts contacts = new SharedContacts(wider);
        contacts.observe(text, new SubjectMatcher(wider).find(text));
        return !contacts.personal().all().contains(lead.value());
    }
}
