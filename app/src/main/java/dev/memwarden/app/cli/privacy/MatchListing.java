package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.Output;
import dev.memwarden.app.messages.PrivacyWords;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.privacy.erasure.Remainder;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.sources.SourceTrace;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.List;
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
        preview.suggestions()
                .forEach(suggestion -> out.line("Found next to a known identifier: --"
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

    private static ObjectNode json(SearchResult preview, Set<String> partly) {
        ObjectNode json = Json.object();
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
                    .put("onlyTheirPart", partly.contains(memory.id()));
        }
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
