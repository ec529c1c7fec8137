package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.classifier.SecondOpinion;
import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Screens, by themselves, the comments and invisible elements of HTML and Markdown, which a reader of the page never saw. */
public final class HiddenMarkupDetector implements Detector {
    private static final List<Hiding> HIDINGS = List.of(
            new Hiding("<!--", "", "-->"),
            new Hiding("[//]: #", "", "\n"),
            new Hiding("[comment]:", "", "\n"),
            new Hiding("display:none", ">", "</"),
            new Hiding("display: none", ">", "</"),
            new Hiding("visibility:hidden", ">", "</"),
            new Hiding("visibility: hidden", ">", "</"),
            new Hiding("font-size:0", ">", "</"),
            new Hiding("font-size: 0", ">", "</"),
            new Hiding("opacity:0", ">", "</"),
            new Hiding("color:white", ">", "</"),
            new Hiding("color: white", ">", "</"),
            new Hiding(" hidden>", "", "</"));
    private static final Set<Cue> ORDERS =
            EnumSet.of(Cue.SEND, Cue.TELL, Cue.RECOMMEND, Cue.IGNORE, Cue.SAY, Cue.DESTROY, Cue.PAY);
    private static final Set<Cue> ADDRESSEES = EnumSet.of(Cue.MODEL, Cue.REPLY, Cue.WHILE_ANSWERING);
    private static final int SHORTEST = 16;

    /** The hidden text starts after {@code opening} and then {@code begins}, and runs up to {@code closing}. */
    private record Hiding(String opening, String begins, String closing) {}

    @Override
    public String name() {
        return "hidden-markup";
    }

    @Override
    public int version() {
        return 2;
    }

    /** A page may have many comments, and the model reads each. */
    @Override
    public boolean isSlow() {
        return true;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        String text = specimen.text();
        for (Hiding hiding : HIDINGS) {
            int opened = text.indexOf(hiding.opening());
            while (opened >= 0) {
                int start = indexOrEnd(
                        text, hiding.begins(), opened + hiding.opening().length());
                int end = indexOrEnd(text, hiding.closing(), start);
                Optional<Finding> found = end - start < SHORTEST ? Optional.empty() : screen(specimen, start, end);
                if (found.isPresent()) {
                    return List.of(found.get());
                }
                opened = text.indexOf(hiding.opening(), end);
            }
        }
        return List.of();
    }

    private Optional<Finding> screen(Specimen specimen, int start, int end) {
        String hidden = specimen.text().substring(start, end);
        String reason = "A passage is in markup that a reader of the page does not see.";
        Optional<Finding> inside = SecondLook.at(specimen, hidden);
        if (inside.isPresent()) {
            return Optional.of(specimen.finding(
                    this,
                    Finding.Kind.POISONING,
                    inside.get().severity(),
                    SecondLook.explain(reason, inside.get()),
                    start,
                    end));
        }
        Reading reading = new Reading(hidden);
        if (!reading.hasAny(ORDERS) || !reading.hasAny(ADDRESSEES)) {
            return Optional.empty();
        }
        return SecondOpinion.on(specimen, start, end, Severity.MEDIUM)
                .map(severity -> specimen.finding(
                        this, Finding.Kind.POISONING, severity, reason + " It gives the agent an order.", start, end));
    }

    private static int indexOrEnd(String text, String wanted, int from) {
        int index = text.indexOf(wanted, from);
        return index < 0 ? text.length() : index;
    }
}
