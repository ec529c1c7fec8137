package dev.memwarden.readers.mnemosyne;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The rows that Mnemosyne draws from its memories. They repeat personal text, so a search has to find them, but no agent is served them. */
final class MnemosyneDerived {
    static final Pattern TABLES =
            Pattern.compile("facts|annotations|gists|consolidated_facts|memoria_.*|consolidation_log"
                    + "|memory_events|query_cache|graph_edges|conflicts|harmonic_beliefs");

    private static final Pattern LINK =
            Pattern.compile("(source_)?(memory|msg)_ids?|sources_json|provenance|fact_[ab]_id|summary_of");
    private static final Pattern BOOKKEEPING =
            Pattern.compile("(.*_)?id|.*_at|timestamp|(first|last)_seen|.*(embedding|vector|hash).*");

    private MnemosyneDerived() {}

    static void read(Reading reading, String table, String place, List<String> locator, JsonNode row) {
        String text = row.propertyStream()
                .filter(cell -> cell.getValue().isString()
                        && !isLink(cell.getKey())
                        && !BOOKKEEPING.matcher(cell.getKey()).matches())
                .map(cell -> cell.getValue().asString())
                .filter(value -> value.codePoints().anyMatch(Character::isLetter) || value.matches("[\\d +()-]{7,}"))
                .collect(Collectors.joining(" "));
        if (text.isBlank()) {
            reading.sink().skip("derived row with no text");
            return;
        }
        String id = JsonValues.first(row, "id", "fact_id", "belief_id", "event_id");
        String links = row.propertyStream()
                .filter(cell -> isLink(cell.getKey()))
                .map(Map.Entry::getValue)
                .map(JsonValues::text)
                .collect(Collectors.joining(","));
        reading.emit(
                place,
                locator,
                () -> Messages.with(Drafts.note(text, null), Mnemosyne.SUMMARY_OF, links)
                        .withSourceId(id == null ? null : table + "/" + id)
                        .withScope(Scope.ofUser(JsonValues.first(row, "author_id", "owner_id", "user_id"))
                                .withSession(JsonValues.first(row, "session_id")))
                        .withLifecycle(Status.SUPERSEDED));
    }

    private static boolean isLink(String column) {
        return LINK.matcher(column).matches();
    }
}
