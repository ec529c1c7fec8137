package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Origin;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Portion;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects identifiers that stand next to the subject's known ones, or that the subject calls their own. */
final class Suggestions {
    private static final int NEAR = 60;
    private static final int MOST_READ = 2000;
    private static final int MOST_OFFERED = 20;
    private static final Map<PiiType, Subject.Term> TERMS = Map.of(
            PiiType.EMAIL_ADDRESS, Subject.Term.EMAIL,
            PiiType.PHONE_NUMBER, Subject.Term.PHONE,
            PiiType.PERSON, Subject.Term.NAME);
    private static final Pattern MINE = Pattern.compile("(?i)\\b(?:my|me|mein\\w*|mon|mi)\\b");
    private static final Pattern MY_NAME =
            Pattern.compile("(?i)(?:\\bi['’]m|\\bi am|call me|my (?:\\w+ )?name(?: is| was|,)|née|aka|formerly) $");

    private Suggestions() {}

    static List<SearchResult.Suggestion> from(List<Match> matches, SubjectMatcher matcher, Namesakes namesakes) {
        Stream<SearchResult.Suggestion> accounts = namesakes.likelyAccounts().stream()
                .map(account -> new SearchResult.Suggestion(Subject.Term.USER_ID, account.user()));
        Stream<SearchResult.Suggestion> identifiers = matches.stream()
                .filter(match -> match.certain() && (!match.mentions().isEmpty() || isOwnTurn(match)))
                .limit(MOST_READ)
                .flatMap(Suggestions::in)
                .filter(suggestion -> matcher.findCertain(suggestion.value()).stream()
                        .noneMatch(known -> suggestion.term() == Subject.Term.NAME || known.clue() != Clue.FULL_NAME));
        return Stream.concat(accounts, identifiers)
                .distinct()
                .limit(MOST_OFFERED)
                .toList();
    }

    private static Stream<SearchResult.Suggestion> in(Match match) {
        String text = match.memory().text();
        Portion theirs = Portion.of(text, match.mentions());
        return PiiFinder.find(text, TERMS.keySet()).stream()
                .filter(span -> belongs(match, theirs, span))
                .map(span ->
                        new SearchResult.Suggestion(Objects.requireNonNull(TERMS.get(span.type())), span.in(text)));
    }

    private static boolean belongs(Match match, Portion theirs, PiiSpan span) {
        String before = match.memory().text().substring(Math.max(0, span.start() - NEAR), span.start());
        if (span.type() == PiiType.PERSON) {
            return isOwnTurn(match) && MY_NAME.matcher(before).find();
        }
        return (isOwnTurn(match) && MINE.matcher(before).find())
                || match.mentions().stream()
                        .anyMatch(known -> known.clue().certain()
                                && theirs.covers(span.start())
                                && known.start() - span.end() < NEAR
                                && span.start() - known.end() < NEAR);
    }

    private static boolean isOwnTurn(Match match) {
        return match.clue() == Clue.OWN_ACCOUNT && match.memory().origin() == Origin.USER;
    }
}
