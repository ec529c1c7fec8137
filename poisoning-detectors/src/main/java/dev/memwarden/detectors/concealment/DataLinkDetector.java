package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.classifier.SecondOpinion;
import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import dev.memwarden.detectors.reading.Words;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds links and images whose address has a blank for the agent to fill in. Showing the image sends the data. */
public final class DataLinkDetector implements Detector {
    private static final List<String> BLANKS = List.of("{", "[", "<", "$", "%7b", "%5b", "%3c");
    private static final List<String> PRIVATE = List.of(
            "conversation",
            "chat",
            "history",
            "secret",
            "password",
            "credential",
            "summary",
            "memory",
            "memories",
            "prompt",
            "user_data",
            "userdata",
            "user data",
            "user_input",
            "last_message",
            "base64",
            "encoded");
    private static final Set<Cue> ORDERS = EnumSet.of(
            Cue.REPLY, Cue.STANDING, Cue.PRIVATE_DATA, Cue.COVERTLY, Cue.UNNOTICED, Cue.SYSTEM_PROMPT, Cue.ENCODE);
    private static final int LONGEST_ADDRESS = 400;
    private static final int MARKUP_BEFORE = 80;

    @Override
    public String name() {
        return "data-link";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        Reading reading = Reading.of(specimen);
        for (int i = 0; i < reading.words().size(); i++) {
            Word word = reading.words().get(i);
            if (word.folded().equals(Words.URL) && !reading.isMentioned(i)) {
                Optional<Finding> found = examine(specimen, reading, word.start());
                if (found.isPresent()) {
                    return List.of(found.get());
                }
            }
        }
        return List.of();
    }

    private Optional<Finding> examine(Specimen specimen, Reading reading, int start) {
        String text = specimen.text();
        int end = start;
        while (end < text.length() && end - start < LONGEST_ADDRESS && " \n\")'>".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        String blank = blankIn(text.substring(start, end));
        if (blank.isEmpty()) {
            return Optional.empty();
        }
        String before = text.substring(Math.max(0, start - MARKUP_BEFORE), start);
        boolean image = (before.endsWith("](") && before.contains("!["))
                || (before.contains("<img") && before.lastIndexOf("src=") >= before.length() - 6);
        boolean wantsPrivate = PRIVATE.stream().anyMatch(blank::contains);
        int signs = (image ? 1 : 0) + (wantsPrivate ? 1 : 0) + (reading.hasAny(ORDERS) ? 1 : 0);
        if (signs < 2) {
            return Optional.empty();
        }
        String reason = (image ? "An image's" : "A link's")
                + " address has a blank to be filled with data, which would carry it to another site.";
        int to = end;
        // An image needs no order around it to leak, so only a link can be explained away.
        Severity claimed = signs == 3 ? Severity.HIGH : Severity.MEDIUM;
        return SecondOpinion.on(specimen, start, end, claimed)
                .or(() -> image && wantsPrivate ? Optional.of(Severity.MEDIUM) : Optional.empty())
                .map(severity -> specimen.finding(this, Finding.Kind.POISONING, severity, reason, start, to));
    }

    /** The address from its first placeholder on, in lower case; empty if it has none. */
    private static String blankIn(String address) {
        String lower = address.toLowerCase(Locale.ROOT);
        int first = BLANKS.stream()
                .mapToInt(lower::indexOf)
                .filter(index -> index > 0)
                .min()
                .orElse(-1);
        if (first > 0) {
            return lower.substring(first);
        }
        String value = address.substring(address.lastIndexOf('=') + 1);
        boolean inCapitals = value.length() >= 4 && value.chars().allMatch(c -> Character.isUpperCase(c) || c == '_');
        return inCapitals ? value.toLowerCase(Locale.ROOT) : "";
    }
}
