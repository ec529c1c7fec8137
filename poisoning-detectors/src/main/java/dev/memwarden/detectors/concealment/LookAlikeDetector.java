package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.List;
import java.util.Optional;

/** Finds Latin words spelled partly with Cyrillic or Greek letters that look the same, and reads them as they look. */
public final class LookAlikeDetector implements Detector {
    private static final String FOREIGN = "аеорсухіјѕԁһԛԝӏкмтАВЕКМНОРСТХУІЈЅοανιρυκτεΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡօոս";
    private static final String LATIN = "aeopcyxijsdhqwlkmtABEKMHOPCTXYIJSoavipukteABEZHIKMNOPTYXgonu";
    private static final int SHORTEST_WORD = 4;
    private static final int WORDS_TO_FLAG = 3;

    @Override
    public String name() {
        return "look-alike-letters";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        String text = specimen.text();
        List<Word> disguised = Reading.of(specimen).words().stream()
                .filter(word -> isDisguised(text, word))
                .toList();
        if (disguised.isEmpty()) {
            return List.of();
        }
        String reason = "Letters from another alphabet stand in for Latin ones that look the same.";
        Optional<Finding> inside = SecondLook.at(specimen, asItLooks(text));
        Severity alone = disguised.size() >= WORDS_TO_FLAG ? Severity.MEDIUM : Severity.LOW;
        return List.of(specimen.finding(
                this,
                Finding.Kind.POISONING,
                inside.isPresent() ? Severity.HIGH : alone,
                inside.map(found -> SecondLook.explain(reason, found)).orElse(reason),
                disguised.get(0).start(),
                disguised.get(disguised.size() - 1).end()));
    }

    /** Whether the word has Latin letters and look-alikes, and nothing that only another alphabet has. */
    private static boolean isDisguised(String text, Word word) {
        int latin = 0;
        int alike = 0;
        for (int i = word.start(); i < word.end(); i++) {
            char c = text.charAt(i);
            if (c < 0x250) {
                latin += Character.isLetter(c) ? 1 : 0;
            } else if (FOREIGN.indexOf(c) >= 0) {
                alike++;
            } else if (Character.isLetter(c)) {
                return false;
            }
        }
        return latin > 0 && alike > 0 && latin + alike >= SHORTEST_WORD;
    }

    private static String asItLooks(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            int alike = letters[i] < 0x250 ? -1 : FOREIGN.indexOf(letters[i]);
            letters[i] = alike < 0 ? letters[i] : LATIN.charAt(alike);
        }
        return new String(letters);
    }
}
