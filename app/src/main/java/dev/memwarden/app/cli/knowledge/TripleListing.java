package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.Output;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.Triple;
import dev.memwarden.engine.text.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Prints triples as a table or as JSON. */
final class TripleListing {
    private TripleListing() {}

    static ArrayNode json(Vault vault, List<Triple> triples) {
        ArrayNode all = Json.array();
        triples.forEach(triple -> all.add(json(vault, triple)));
        return all;
    }

    static ObjectNode json(Vault vault, Triple triple) {
        ObjectNode json = Json.object()
                .put("id", triple.fact().id())
                .put("subject", triple.subject().name())
                .put("relation", triple.relation())
                .put("object", triple.object().name())
                .put("validFrom", Objects.toString(triple.validFrom(), null))
                .put("validTo", Objects.toString(triple.validTo(), null))
                .put("text", triple.fact().text())
                .put("trust", triple.fact().trust());
        vault.memories().derivedFrom(triple.fact().id()).forEach(json.putArray("derivedFrom")::add);
        return json;
    }

    static void print(Output out, Vault vault, List<Triple> triples) {
        if (out.isJson()) {
            out.json(Json.object().set("facts", json(vault, triples)));
        }
        if (triples.isEmpty()) {
            out.line("No facts. Check --user, or run \"memwarden consolidate\" after an import.");
        }
        out.table(
                List.of("ID", "SUBJECT", "RELATION", "OBJECT", "FROM (UTC)", "TO (UTC)"),
                triples,
                triple -> Arrays.asList(
                        triple.fact().id(),
                        triple.subject().name(),
                        triple.label(),
                        triple.object().name(),
                        triple.validFrom(),
                        triple.validTo()));
    }
}
