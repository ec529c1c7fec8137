package dev.memwarden.engine.recall;

import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.index.SpaceIndex;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.TextTraits;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.text.DatePhrases;
import dev.memwarden.engine.text.DateRange;
import dev.memwarden.engine.text.Folding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A query, taken apart.
 *
 * @param terms its keywords, without function words and speakers' names unless it has no others
 * @param speaker the hash of the one speaker whom it names; 0 for none or several
 * @param understood whether the embedder knows its language: an English model's likeness between other scripts means little
 */
record Question(List<String> terms, int speaker, List<DateRange> dates, boolean asksWhen, boolean understood) {
    static final int MAX_LENGTH = 4000;

    private static final int MAX_TERMS = 48;
    private static final long TOLD_WITHIN_MILLIS = Duration.ofDays(7).toMillis();
    private static final Pattern ASKS_WHEN =
            Pattern.compile("^\\W*when\\b|\\bhow long\\b|\\b(?:what|which) (?:year|month|day|date)\\b");
    private static final Pattern CALENDAR =
            Pattern.compile("\\d|\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)");
    private static final Pattern LOOKS_BACK = Pattern.compile("\\b(?:did|was|were|said|told|happened)\\b");

    static Question of(String text, List<SpaceIndex> indexes, Instant now, boolean multilingual) {
        String folded = Folding.fold(text);
        List<Terms.Term> all = Terms.of(text);
        List<Terms.Term> content = all.stream()
                .filter(term -> !WordClasses.FUNCTION.contains(term.word()))
                .toList();
        Map<Boolean, List<Terms.Term>> byName = content.stream()
                .collect(Collectors.partitioningBy(
                        term -> indexes.stream().anyMatch(index -> index.hasSpeaker(term.word()))));
        Set<String> names = byName.getOrDefault(true, List.of()).stream()
                .map(Terms.Term::word)
                .collect(Collectors.toSet());
        List<String> terms = Stream.of(byName.getOrDefault(false, List.of()), content, all)
                .filter(choice -> !choice.isEmpty())
                .limit(1)
                .flatMap(List::stream)
                .map(Terms.Term::text)
                .distinct()
                .limit(MAX_TERMS)
                .toList();
        long latin = all.stream().filter(term -> term.word().charAt(0) < 0x250).count();
        return new Question(
                terms,
                names.size() == 1 ? names.iterator().next().hashCode() : 0,
                datesIn(folded, now, indexes.get(0).latest()),
                ASKS_WHEN.matcher(folded).find(),
                multilingual || 2 * latin >= all.size());
    }

    /** People tell of a day on it or soon after. */
    LongPredicate saidThen() {
        return dates.stream()
                .map(range -> within(range.from().toEpochMilli(), range.to().toEpochMilli() + TOLD_WITHIN_MILLIS))
                .reduce(LongPredicate::or)
                .orElse(time -> false);
    }

    private static LongPredicate within(long from, long until) {
        return time -> time >= from && time < until;
    }

    boolean speaksOfThen(LoadedEntry entry) {
        long from = entry.fromDay * TextTraits.DAY_MILLIS;
        long to = from + entry.days * TextTraits.DAY_MILLIS;
        return entry.days > 0
                && dates.stream()
                        .anyMatch(range -> from < range.to().toEpochMilli()
                                && to > range.from().toEpochMilli());
    }

    private static List<DateRange> datesIn(String text, Instant now, long latestTurn) {
        List<DateRange> dates = new ArrayList<>();
        for (DatePhrases.Mention mention : TextTraits.datesIn(text, now)) {
            String phrase = text.substring(mention.start(), mention.end());
            if (CALENDAR.matcher(phrase).find() && !phrase.endsWith("ago")) {
                dates.add(mention.range());
                // "In June" may also mean the last June that the conversations know of.
                TextTraits.datesIn(phrase, latestTurn == Long.MIN_VALUE ? now : Instant.ofEpochMilli(latestTurn))
                        .forEach(other -> dates.add(other.range()));
            } else if (!mention.range().to().isAfter(now)
                    || LOOKS_BACK.matcher(text).find()) {
                // "What shall I cook today?" does not ask for what was said today.
                dates.add(mention.range());
            }
        }
        return dates;
    }
}
