package dev.memwarden.app.hosts.tools;

import static dev.memwarden.app.hosts.tools.Schema.object;
import static dev.memwarden.app.hosts.tools.Schema.optional;
import static dev.memwarden.app.hosts.tools.Schema.required;
import static dev.memwarden.app.hosts.tools.Schema.text;
import static dev.memwarden.app.hosts.tools.Schema.whole;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Keeps notes in step with a list that the host keeps itself, and whose entries it names by their text. */
final class NoteMirror {
    private static final String LIST = "mirrors";

    /** A digest of the entry as the host has it, since masking may change the note's text. */
    private static final String ENTRY = "entry";

    private final MemoryProvider memory;
    private final UnaryOperator<String> digest;

    NoteMirror(MemoryProvider memory, UnaryOperator<String> digest) {
        this.memory = memory;
        this.digest = digest;
    }

    Tool tool() {
        return new Tool(
                "mirror_note",
                "Repeat a change to a list of the host's own: give text to add, an old entry to remove, both to replace.",
                Tool.Effect.REPLACES,
                object(
                        required("list", text("The list's name")),
                        optional("text", text("The new entry")),
                        optional("old", text("The whole entry that goes")),
                        optional("old_part", text("Words that only the entry that goes holds"))),
                object(required("ended", whole()), optional("status", text())),
                this::mirror);
    }

    private Reply mirror(Arguments arguments) {
        String list = arguments.text("list");
        String text = arguments.optionalText("text").orElse("").strip();
        String old = arguments.optionalText("old").orElse("").strip();
        String part = arguments.optionalText("old_part").orElse("").strip();
        if (text.isEmpty() && old.isEmpty() && part.isEmpty()) {
            throw VaultException.badInput("Invalid arguments: give at least one of text, old and old_part.");
        }
        List<Memory> ending = old.isEmpty() && part.isEmpty() ? List.of() : named(list, old, part);
        ObjectNode json = Json.object().put("ended", ending.size());
        // Deleted and not superseded: the old entry must go even if the new one is quarantined or refused.
        memory.deleteAll(ending.stream().map(Memory::id).toList());
        if (!text.isEmpty()) {
            WriteResult result = memory.remember(Draft.note(text)
                    .withOrigin(Origin.AGENT)
                    .withMetadata(LIST, list)
                    .withMetadata(ENTRY, digest.apply(text)));
            json.set("status", Results.write(result).structured().path("status"));
        }
        return Reply.of(json);
    }

    /** A note that names no list was imported from the host's file, or mirrored before notes named theirs. */
    private List<Memory> named(String list, String old, String part) {
        List<Memory> notes = memory.list(Kinds.NOTE).stream()
                .filter(note -> note.metadata().getOrDefault(LIST, list).equals(list))
                .toList();
        String entry = old.isEmpty() ? part : old;
        String id = digest.apply(entry);
        String masked = PiiFinder.maskCredentials(entry);
        List<Memory> whole = notes.stream()
                .filter(note -> id.equals(note.metadata().get(ENTRY))
                        || note.text().strip().equals(entry)
                        || note.text().strip().equals(masked))
                .toList();
        if (!whole.isEmpty() || !old.isEmpty()) {
            return whole;
        }
        Predicate<Memory> holds =
                note -> note.text().contains(part) || note.text().contains(masked);
        Predicate<Memory> mirrored = note -> note.metadata().containsKey(LIST);
        Predicate<Memory> ours =
                note -> note.scope().agent().equals(memory.scope().agent());
        return Stream.of(holds.and(mirrored), holds.and(ours))
                .map(wanted -> notes.stream().filter(wanted).toList())
                .filter(found -> found.stream().map(Memory::text).distinct().count() == 1)
                .findFirst()
                .orElse(List.of());
    }
}
