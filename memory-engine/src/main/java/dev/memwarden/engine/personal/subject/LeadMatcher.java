package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds many leads in a text at once. */
public final class LeadMatcher {
    /** Where a text holds a lead. */
    public record Hit(Lead lead, Mention place) {}

    /** Only a text with these first letters of the lead, or in another script, is searched for the name that it makes. */
    private record WholeName(Lead lead, String opening, SubjectMatcher matcher) {}

    private static final Set<Clue> WHOLE_NAMES =
            EnumSet.of(Clue.FULL_NAME, Clue.INITIAL_AND_SURNAME, Clue.SHORT_FORM, Clue.SPLIT_NAME);

    private final Map<String, List<Lead>> leadsOfForm = new HashMap<>();
    private final Set<String> openings = new HashSet<>();
    private final List<WholeName> names = new ArrayList<>();

    /** @param alone leads that make no whole name with the subject's, since its matcher finds that already */
    public LeadMatcher(Subject subject, Collection<Lead> leads, Collection<Lead> alone) {
        for (Lead lead :
                Stream.concat(leads.stream(), alone.stream()).distinct().toList()) {
            for (String form : lead.forms()) {
                leadsOfForm.computeIfAbsent(form, any -> new ArrayList<>()).add(lead);
                openings.add(LeadForms.openingOf(form));
            }
        }
        for (Lead lead : leads) {
            List<String> whole = lead.namesWith(subject.names());
            if (!whole.isEmpty()) {
                String own = Name.asTyped(lead.value()).surname().plain();
                names.add(new WholeName(
                        lead,
                        own.substring(0, Math.min(3, own.length())),
                        new SubjectMatcher(new Subject(whole, List.of(), List.of(), List.of()))));
            }
        }
    }

    public List<Hit> find(String text) {
        List<Hit> hits = new ArrayList<>();
        if (openings.isEmpty()) {
            return hits;
        }
        Passage passage = Passage.of(text);
        for (LooseNames.Sighting sighting : LeadForms.in(passage, openings)) {
            leadsOfForm
                    .getOrDefault(sighting.form(), List.of())
                    .forEach(lead -> hits.add(new Hit(lead, sighting.place())));
        }
        for (WholeName name : names) {
            Lead lead = name.lead;
            if (passage.folded().text().contains(name.opening)
                    || passage.folded().hasRomanised()) {
                name.matcher.find(text, passage).stream()
                        .filter(mention -> WHOLE_NAMES.contains(mention.clue())
                                && (lead.kind() == Lead.Kind.OTHER_NAME || mention.clue() == Clue.FULL_NAME))
                        .forEach(mention ->
                                hits.add(new Hit(lead, new Mention(mention.start(), mention.end(), Clue.LEAD))));
            }
        }
        return hits;
    }

    /** The same, in what {@link Encodings} makes of the text. */
    public List<Hit> findEncoded(String text) {
        return Encodings.in(text).stream()
                .flatMap(reading -> find(reading.text()).stream()
                        .map(hit -> new Hit(hit.lead, new Mention(reading.start(), reading.end(), Clue.LEAD))))
                .toList();
    }
}
