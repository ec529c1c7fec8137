package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads what a text calls the subject beside their name: "my sister", "our CFO", "Kasia from dispatch". */
final class Descriptions {
    private static final Set<String> IS =
            SmallWords.words("is was ist war est es era è é to jest je är er on yra este это είναι");
    private static final Set<String> CALLED = SmallWords.words("is s name called named ist heißt est appelle es llama");
    private static final Set<String> FROM = SmallWords.words("from aus vom uit z ze из från fra");
    private static final Set<String> ENDS =
            SmallWords.words("and who which that but so since is was has will und qui que che y et en og och");

    /** A writer has many of these, so the word alone points to nobody. */
    private static final Set<String> MANY = SmallWords.words("""
            name customer client user patient employee colleague coworker friend contact guest member candidate student person one
            kunde kundin kollege kollegin freund freundin mitarbeiter cliente collègue ami amie amigo amiga amico amica collega klant klient""");

    private static final int LONGEST_ASIDE = 16;
    private static final int MOST_WORDS = 5;

    private final Passage passage;
    private final List<LeadReader.Reading> found;

    Descriptions(Passage passage, List<LeadReader.Reading> found) {
        this.passage = passage;
        this.found = found;
    }

    /** Reads around the name that stands from one word to another. */
    void read(int first, int last, boolean own) {
        if (!own) {
            readBefore(first);
            readAfter(last, passage.gapAfter(last));
            if (passage.gapAfter(last).startsWith(" (")) {
                IntStream.range(last, last + LONGEST_ASIDE)
                        .filter(at -> passage.gapAfter(at).contains(")"))
                        .findFirst()
                        .ifPresent(at -> readAfter(
                                at,
                                passage.gapAfter(at)
                                        .substring(passage.gapAfter(at).indexOf(')') + 1)));
            }
        }
        String given = passage.word(first).plain();
        if (isNext(last)
                && FROM.contains(passage.word(last + 1).plain())
                && isNext(last + 1)
                && !Lexicon.isOrdinary(given)) {
            int place =
                    SmallWords.THE.contains(passage.word(last + 2).plain()) && isNext(last + 2) ? last + 3 : last + 2;
            if (!SmallWords.has(passage.word(place))) {
                add(Lead.Kind.NICKNAME, written(first, first) + " " + written(last + 1, place), first, place);
            }
        }
    }

    private void readBefore(int name) {
        int last = name - 1;
        while (passage.has(last)
                && name - last <= 3
                && CALLED.contains(passage.word(last).plain())) {
            last--;
        }
        if (!passage.has(last) || !passage.gapAfter(last).matches("[,:]? ?\\(?|'")) {
            return;
        }
        // In Japanese and Korean a particle follows the word, and in Chinese it has two characters.
        for (int at = last; at >= Math.max(0, passage.word(last).unspaced() ? last - 2 : last); at--) {
            if (Kinship.at(passage, at).isPresent()) {
                if (Kinship.isWritersOwn(passage, at)) {
                    add(Lead.Kind.RELATION, isOwner(at - 1) ? at - 1 : at, last);
                }
                return;
            }
        }
        for (int owner = last - 1; owner >= last - 2 && isNext(owner); owner--) {
            if (isOwner(owner) && !SmallWords.has(passage.word(last)) && isRole(owner + 1, last)) {
                addRole(owner, last);
            }
        }
    }

    /** "Our team thanks Anna" and "my call with Anna" call her nothing. A role is one word, or has "new" or the like before it. */
    private boolean isRole(int first, int last) {
        String word = passage.word(last).plain();
        return !word.matches("with|about|mit|avec|con")
                && (first == last
                        || SmallWords.has(passage.word(first))
                        || word.matches(".*(?:er|or|ist|ant|ent|ian|ead|chief)"));
    }

    private void readAfter(int name, String gap) {
        int at = name + 1;
        boolean apposed = gap.matches(", | \\(| - ");
        at += apposed && passage.has(at) && passage.word(at).plain().equals("who") ? 1 : 0;
        boolean said = (apposed || gap.equals(" "))
                && passage.has(at)
                && IS.contains(passage.word(at).plain());
        int first = said ? at + 1 : at;
        if (!(apposed || said)
                || !passage.has(first)
                || !(isOwner(first)
                        || SmallWords.THE.contains(passage.word(first).plain()))) {
            return;
        }
        int last = first;
        while (last - first < MOST_WORDS
                && passage.gapAfter(last).matches("[ '-]")
                && !ENDS.contains(passage.word(last + 1).plain())) {
            last++;
        }
        // "Thanks, Anna, the invoice is paid" goes on with a verb.
        if (last == first
                || (!said && isNext(last) && passage.word(last + 1).plain().matches("is|was|has|will"))) {
            return;
        }
        int head = SmallWords.has(passage.word(first + 1)) && first + 1 < last ? first + 2 : first + 1;
        if (isOwner(first)
                && Kinship.at(passage, head).isPresent()
                && !passage.gapAfter(head).equals("'")) {
            add(Lead.Kind.RELATION, first, head);
        } else {
            addRole(first, last);
            if (head < last
                    && SmallWords.FROM.contains(passage.word(head + 1).plain())
                    && !SmallWords.OF.contains(passage.word(head + 1).plain())) {
                addRole(first, head);
            }
        }
    }

    private void addRole(int first, int last) {
        List<Word> telling = passage.words().subList(first, last + 1).stream()
                .filter(word -> !SmallWords.has(word))
                .toList();
        if (telling.size() > 1
                || (telling.size() == 1 && !MANY.contains(telling.get(0).plain()))) {
            add(Lead.Kind.DESCRIPTION, first, last);
        }
    }

    private boolean isOwner(int at) {
        return passage.has(at)
                && (SmallWords.MY.contains(passage.word(at).plain())
                        || SmallWords.OUR.contains(passage.word(at).plain()));
    }

    private boolean isNext(int at) {
        return passage.gapAfter(at).equals(" ");
    }

    private void add(Lead.Kind kind, int first, int last) {
        add(kind, written(first, last), first, last);
    }

    private void add(Lead.Kind kind, String value, int first, int last) {
        // Colleagues share a CFO, but each has a sister and a manager of their own.
        boolean local = kind == Lead.Kind.RELATION
                || (kind == Lead.Kind.DESCRIPTION
                        && (SmallWords.MY.contains(passage.word(first).plain())
                                || (last == first + 1 && !isOwner(first))));
        found.add(new LeadReader.Reading(new Lead(kind, value), passage.mention(first, last, Clue.LEAD), local));
    }

    private String written(int first, int last) {
        return passage.folded()
                .written(passage.word(first).start(), passage.word(last).end());
    }
}
