package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.Output;
import dev.memwarden.app.messages.PrivacyWords;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.privacy.erasure.Remainder;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.OtherPerson;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.sources.SourceTrace;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows what a search for a person found, by tenant and account. */
final class MatchListing {
    private MatchListing() {}

    /** Prints it for people, and returns it as JSON. */
    static ObjectNode print(Output out, SearchResult preview) {
        Set<String> partly = Remainder.preview(preview).keySet();
        preview.byAccount().forEach((account, matches) -> {
            out.line("Tenant " + Output.cell(account.tenant()) + ", account " + Output.cell(account.user()));
            out.table(
                    List.of("ID", "MATCH", "WHY", "TEXT"),
                    matches,
                    match -> List.of(
                            match.memory().id(),
                            confidence(match)
                                    + (match.memory().state().held()
                                            ? ", on hold"
                                            : partly.contains(match.memory().id()) ? ", their part" : ""),
                            PrivacyWords.why(match),
                            match.memory().text()));
            out.line("");
        });
        if (!preview.inSources().isEmpty()) {
            out.line("In the sources, outside the matches:");
            out.table(
                    List.of("MATCH", "PLACE", "TEXT", "SOURCE"),
                    preview.inSources(),
                    one -> List.of(
                            confidence(one), one.trace().place(), one.trace().excerpt(), one.name()));
            out.line("");
        }
        printLearned(out, preview);
        printOtherPeople(out, preview.otherPeople());
        if (preview.unlisted() > 0) {
            out.line(PrivacyWords.unlisted(preview) + " To list them, give that part as --other nickname=NAME.");
        }
        preview.suggestions()
                .forEach(suggestion -> out.line("If it is theirs, make it certain with: --"
                        + Texts.word(suggestion.term()).replace('_', '-') + " \"" + Output.cell(suggestion.value())
                        + "\""));
        out.line(preview.certain().size() + " certain and " + preview.possible().size() + " possible matches in "
                + Texts.count(preview.searched(), "memory", "memories")
                + (preview.inSources().isEmpty()
                        ? "."
                        : ", and " + Texts.count(preview.inSources().size(), "other place", "other places")
                                + " in the sources."));
        return json(preview, partly);
    }

    private static void printLearned(Output out, SearchResult preview) {
        if (!preview.learned().isEmpty()) {
            out.line("Learned from the vault, and followed as possible matches:");
            out.table(
                    List.of("KIND", "VALUE", "FOUND", "FROM", "EVIDENCE"),
                    preview.learned(),
                    one -> List.of(
                            PrivacyWords.kind(one.lead()),
                            one.lead().value(),
                            PrivacyWords.followed(one),
                            one.evidence().id(),
                            one.excerpt()));
            out.line("");
        }
    }

    private static void printOtherPeople(Output out, List<OtherPerson> people) {
        if (!people.isEmpty()) {
            out.line(
                    "Perhaps other people. To decide on all the matches of one, give their id in place of a memory's:");
            out.table(
                    List.of("ID", "NAME", "MATCHES", "WHO"),
                    people,
                    person -> List.of(
                            person.id(),
                            person.name(),
                            Integer.toString(person.matches().size()),
                            PrivacyWords.who(person)));
            out.line("");
        }
    }

    private static ObjectNode json(SearchResult preview, Set<String> partly) {
        ObjectNode json = Json.object();
        Map<String, String> personOf = new HashMap<>();
        List<OtherPerson> people = preview.otherPeople();
        people.forEach(person ->
                person.matches().forEach(match -> personOf.put(match.memory().id(), person.id())));
        ArrayNode matches = json.putArray("matches");
        for (Match match : preview.matches()) {
            Memory memory = match.memory();
            matches.addObject()
                    .put("id", memory.id())
                    .put("sourceId", memory.sourceId())
                    .put("confidence", confidence(match))
                    .put("why", PrivacyWords.why(match))
                    .put("kind", memory.kind())
                    .put("tenant", memory.scope().tenant())
                    .put("user", memory.scope().user())
                    .put("held", memory.state().held())
                    .put("person", personOf.get(memory.id()))
                    .put("onlyTheirPart", partly.contains(memory.id()));
        }
        ArrayNode learned = json.putArray("learned");
        preview.learned()
                .forEach(one -> learned.addObject()
                        .put("kind", Texts.word(one.lead().kind()))
                        .put("value", one.lead().value())
                        .put("evidence", one.evidence().id())
                        .put("evidenceSourceId", one.evidence().sourceId())
                        .put("excerpt", one.excerpt())
                        .put("matches", one.matches())
                        .put("tooCommon", one.tooCommon()));
        ArrayNode others = json.putArray("people");
        for (OtherPerson person : people) {
            ArrayNode ids = others.addObject()
                    .put("id", person.id())
                    .put("name", person.name())
                    .put("who", PrivacyWords.who(person))
                    .putArray("matches");
            person.matches().forEach(match -> ids.add(match.memory().id()));
        }
        json.put("unlisted", preview.unlisted());
        ArrayNode inSources = json.putArray("inSources");
        preview.inSources()
                .forEach(one -> inSources
                        .addObject()
                        .put("source", one.importId())
                        .put("location", one.name())
                        .put("where", one.trace().place())
                        .put("confidence", confidence(one))
                        .put("text", one.trace().excerpt()));
        preview.suggestions().stream().map(PrivacyOutput::tree).forEach(json.putArray("suggestions")::add);
        return json;
    }

    private static String confidence(Match match) {
        return match.certain() ? "certain" : "possible";
    }

    private static String confidence(SourceTrace one) {
        return one.isFind() ? Texts.word(one.trace().kind()) : "not searched";
    }
}
