package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Alignment.has;
import static dev.memwarden.engine.corrections.Alignment.hasSuccessor;
import static dev.memwarden.engine.corrections.Alignment.implies;
import static dev.memwarden.engine.corrections.Alignment.where;
import static dev.memwarden.engine.corrections.Patterns.is;

import java.util.List;
import java.util.regex.Pattern;

/** Judges a correction that names what no longer holds: "we replaced flake8", "not 8080". */
final class NamedValue {
    private static final Pattern PAST = Cues.words("was|were|wrote|built|made|did|had|(?<!is |are |be )\\p{L}{3,}ed");

    private NamedValue() {}

    /** The score, given the words of the later clause that the earlier one has and that it calls former. */
    static double score(Alignment pair, List<Word> named) {
        List<Word> former = where(pair.later.words(), word -> word.former() && !word.isVague());
        List<Word> values = where(former, word -> word.isValue() && !word.kind().equals(Word.RARE));
        List<Word> needed = values.isEmpty()
                ? former
                : where(former, word -> word.phrase() == values.get(0).phrase());
        boolean whole = !needed.isEmpty()
                && (where(needed, word -> has(pair.old, word) || implies(pair.old, word))
                                                .size()
                                        * 3
                                >= needed.size() * 2
                        || where(needed, Word::isAmount).stream().anyMatch(word -> has(pair.old, word)))
                && where(needed, Word::isAmount).stream().allMatch(word -> has(pair.old, word));
        boolean restates = where(pair.later.words(), word -> !word.former() && has(pair.old, word)).stream()
                .anyMatch(word -> !is(word.kind(), "name|rare")
                        && values.stream().anyMatch(value -> value.kind().equals(word.kind())));
        boolean renamesAnother = pair.later.text().contains("renamed the")
                && where(pair.old, word -> has(named, word)).stream()
                        .allMatch(word -> word.leading() && !word.isValue());
        if (!whole || restates || renamesAnother || (pair.earlier.isNegative() && pair.later.tellsOfAnEnd())) {
            return 0;
        }
        if (pair.fresh.stream().anyMatch(word -> !word.former() && has(named, word)) && named.size() > 1) {
            return Ruling.CERTAIN;
        }
        if (pair.fresh.stream()
                .anyMatch(word -> pair.shared.contains(word.term()) && !has(named, word) && !word.isVague())) {
            return pair.differInQualifier()
                            && !values.isEmpty()
                            && values.get(0).isAmountOrDay()
                    ? Ruling.DOUBT
                    : Ruling.CERTAIN;
        }
        boolean successor = hasSuccessor(pair.later);
        List<Word> scope = where(
                pair.newRest,
                word -> !word.former()
                        && !word.isValue()
                        && (word.qualifies() || word.phrase() < named.get(0).phrase()));
        boolean likeForLike = named.stream()
                .anyMatch(word -> word.isListed()
                        && where(pair.fresh, Word::isListed).stream().anyMatch(word::rivals));
        boolean otherScope = !scope.isEmpty()
                && (pair.oldRest.stream().anyMatch(word -> !word.isValue() && word.qualifies())
                        || (!likeForLike
                                && scope.stream()
                                        .anyMatch(word ->
                                                word.phrase() < named.get(0).phrase())));
        boolean person = named.stream().allMatch(word -> word.kind().equals(Word.NAME));
        if (otherScope
                || (person && PAST.matcher(pair.earlier.text()).find() && !Cues.isPresent(pair.earlier.text()))
                || (person
                        && successor
                        && !pair.newRest.isEmpty()
                        && named.stream()
                                .anyMatch(word -> where(pair.old, Word::leading).stream()
                                        .anyMatch(own -> own.term().equals(word.term()))))) {
            return Ruling.DOUBT;
        }
        boolean tellsAlone =
                named.stream().anyMatch(word -> word.isDistinctive() || word.isListed() || is(word.kind(), "name|rare"))
                        || (pair.later.tellsOfAnEnd() && named.stream().anyMatch(word -> !word.isValue()))
                        || named.size() > 1;
        return tellsAlone && named.stream().noneMatch(word -> word.kind().equals(Word.STATUS))
                ? Ruling.CERTAIN
                : Ruling.DOUBT;
    }
}
