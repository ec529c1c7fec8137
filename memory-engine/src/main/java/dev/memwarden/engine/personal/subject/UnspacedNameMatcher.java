package dev.memwarden.engine.personal.subject;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds one name in Chinese, Japanese, Korean or Thai, where no space marks the end of a word. */
final class UnspacedNameMatcher {
    private static final String GAP = "[\\s·・,、_-]{0,2}";
    /** Characters that often follow a Chinese name, and so show that it has ended. */
    private static final String AFTER_A_NAME =
            "的是在说說和与與跟了也都会會要将將已把被给給对對从從向有没沒不就还還想今昨明先女老经經同" + "来來去到请請打发發住喜让讓问問告提负負需能可正刚剛下上这這那吗嗎呢様氏君殿部課社";
    /** Characters that often end a given name, and so may make it a longer one. */
    private static final String ENDS_A_NAME = "子郎朗美香奈惠恵夫雄男介太華华";

    private final String whole;
    private final Pattern full;
    private final Pattern part;

    UnspacedNameMatcher(Name name, String typed) {
        whole = name.joined();
        List<String> letters = name.parts().stream().map(Word::plain).toList();
        int split = lengthOfSurname(letters.size(), typed);
        String surname = String.join(GAP, letters.subList(0, split));
        String given = String.join(GAP, letters.subList(split, letters.size()));
        // Two characters in the other order are usually another word.
        full = Pattern.compile(surname + GAP + given + (letters.size() > 2 ? "|" + given + GAP + surname : ""));
        part = Pattern.compile(Stream.of(
                        split > 1 ? surname : surname + "(?=先生|女士|小姐|经理|老师|さん|様|씨)",
                        letters.size() - split > 1 ? given : "(?!)")
                .collect(Collectors.joining("|")));
    }

    void find(Folded folded, List<Mention> found) {
        if (folded.isPlain()) {
            return;
        }
        BitSet covered = new BitSet();
        full.matcher(folded.text()).results().forEach(match -> {
            Clue clue = goesOn(folded.at(match.end())) ? Clue.LONGER_NAME : Clue.FULL_NAME;
            found.add(folded.mention(match.start(), match.end(), clue));
            covered.set(match.start(), match.end());
        });
        part.matcher(folded.text())
                .results()
                .filter(match -> !covered.get(match.start()))
                .forEach(match -> found.add(folded.mention(match.start(), match.end(), Clue.SHARED_NAME_PART)));
    }

    private boolean goesOn(char next) {
        if (Character.UnicodeScript.of(next) != Character.UnicodeScript.HAN) {
            return false;
        }
        return whole.length() == 2 ? AFTER_A_NAME.indexOf(next) < 0 : ENDS_A_NAME.indexOf(next) >= 0;
    }

    private static int lengthOfSurname(int letters, String typed) {
        int typedApart =
                Word.split(Folded.of(typed.split("[\\s\\u3000·・,]", 2)[0])).size();
        return typedApart > 0 && typedApart < letters ? typedApart : letters / 2;
    }
}
