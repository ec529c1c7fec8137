package dev.memwarden.app.cli;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A memory as every command prints it. */
public final class MemoryJson {
    private MemoryJson() {}

    public static ObjectNode of(Vault vault, Memory memory) {
        Scope scope = memory.scope();
        ObjectNode json = Json.object()
                .put("id", memory.id())
                .put("sourceId", memory.sourceId())
                .put("tier", Texts.word(memory.tier()))
                .put("kind", memory.kind())
                .put("text", memory.text())
                .put("app", scope.app())
                .put("tenant", scope.tenant())
                .put("user", scope.user())
                .put("agent", scope.agent())
                .put("session", scope.session())
                .put("role", memory.role())
                .put("origin", Texts.word(memory.origin()))
                .put("createdAt", Objects.toString(memory.createdAt(), null))
                .put("storedAt", memory.storedAt().toString())
                .put("status", Texts.word(memory.status()))
                .put("trust", memory.trust());
        json.set("findings", findings(vault.trust().findings(memory.id())));
        vault.memories().derivedFrom(memory.id()).forEach(json.putArray("derivedFrom")::add);
        json.put("version", memory.version())
                .put("key", memory.key())
                .put("speaker", memory.speaker())
                .put("source", memory.source())
                .put("audience", Texts.word(memory.audience()))
                .put("importance", memory.importance())
                .put("pinned", memory.state().pinned())
                .put("held", memory.state().held());
        memory.metadata().forEach(json.putObject("metadata")::put);
        return json;
    }

    public static ArrayNode findings(List<Finding> findings) {
        ArrayNode all = Json.array();
        for (Finding finding : findings) {
            ObjectNode json = all.addObject()
                    .put("detector", finding.detector())
                    .put("kind", Texts.word(finding.kind()))
                    .put("severity", Texts.word(finding.severity()))
                    .put("reason", finding.reason())
                    .put("detectorVersion", finding.detectorVersion());
            Finding.Span span = finding.span();
            if (span != null) {
                json.put("field", span.field()).put("start", span.start()).put("end", span.end());
            }
            finding.related().forEach(json.putArray("related")::add);
        }
        return all;
    }
}
