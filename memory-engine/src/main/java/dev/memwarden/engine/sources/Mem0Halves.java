package dev.memwarden.engine.sources;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.readers.erase.Cleaners;
import dev.memwarden.readers.erase.Mem0Half;
import dev.memwarden.readers.erase.Mem0Half.Language;
import dev.memwarden.readers.format.Mem0History;
import dev.memwarden.readers.format.Mem0Qdrant;
import dev.memwarden.readers.format.PostgresTables;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.Scratch;
import dev.memwarden.readers.input.SqliteFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tells whether the other half of each imported Mem0 store or history is at hand. Half of a store is never clean. */
final class Mem0Halves {
    /** A history's raw turns have ids too, which are not those of memories. */
    private static final String MEMORIES = """
            SELECT m.source_id, r.stated = 'active', r.place FROM source_record r CROSS JOIN memory m ON m.row = r.memory
            WHERE r.source = ?1 AND r.place NOT LIKE 'table messages,%'
            UNION ALL SELECT uuid, 0, place FROM source_duty WHERE source = ?1 AND place NOT LIKE 'table messages,%'""";

    private record Imported(String importId, String name, String format, Mem0Half half) {}

    private final List<Imported> imported = new ArrayList<>();

    Mem0Halves(Sql sql) {
        sql.each(
                "SELECT import, name, format, source FROM source_part WHERE format = ? OR format IN " + Sql.LIST,
                row -> imported.add(new Imported(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        half(sql, row.getString(4), row.getString(3)))),
                Mem0History.ID,
                SourceKin.MEM0_STORES);
    }

    /** What is missing, by the name of the file that it belongs to. */
    Map<String, String> missingOf(Target target) {
        Map<String, String> missing = new TreeMap<>();
        for (Imported part : filesOf(target)) {
            Mem0Half own = part.half;
            boolean complete = (!own.history() && own.ids().isEmpty())
                    || isImported(own)
                    || withCompanions(target, part)
                            .flatMap(Mem0Halves::halvesIn)
                            .anyMatch(own::completes);
            if (!complete) {
                missing.put(part.name, own.missing());
            }
        }
        return missing;
    }

    /** The same for the collections of a server, if the import reads them. */
    List<String> missingOf(Target target, ForeignDatabase server) {
        return imported.stream()
                .filter(part -> part.importId.equals(target.id()))
                .flatMap(part -> Mem0Half.in(server).stream()
                        .filter(half -> !half.history())
                        .map(now -> {
                            Set<String> ids = new HashSet<>(part.half.ids());
                            boolean read = target.options().table() == null || !Collections.disjoint(ids, now.ids());
                            ids.addAll(now.ids());
                            return new Mem0Half(false, Language.EITHER, read ? ids : Set.of(), now.anyLive());
                        }))
                .filter(own -> !own.ids().isEmpty() && !isImported(own))
                .map(Mem0Half::missing)
                .toList();
    }

    /** Mem0's files beside those of the import, each with the name of one that it belongs to. */
    Map<Path, String> companionsOf(Target target) {
        Map<Path, String> companions = new LinkedHashMap<>();
        filesOf(target)
                .forEach(part -> withCompanions(target, part)
                        .filter(file -> !file.startsWith(target.location()))
                        .forEach(file -> companions.putIfAbsent(file, part.name)));
        return companions;
    }

    /** The other imports that this one may have completed or cleaned. */
    List<String> affectedBy(Target target) {
        List<Imported> own = imported.stream()
                .filter(part -> part.importId.equals(target.id()))
                .toList();
        return imported.stream()
                .filter(other -> !other.importId.equals(target.id())
                        && own.stream()
                                .anyMatch(part -> part.half.completes(other.half)
                                        || (Cleaners.isMem0(part.format) && Cleaners.isMem0(other.format))))
                .map(Imported::importId)
                .distinct()
                .toList();
    }

    private List<Imported> filesOf(Target target) {
        return imported.stream()
                .filter(part -> part.importId.equals(target.id()) && Cleaners.isMem0(part.format))
                .toList();
    }

    /** Any server could be Mem0's, so one counts only by the memories that it shares. */
    private boolean isImported(Mem0Half own) {
        return imported.stream()
                .filter(other ->
                        !other.format.equals(PostgresTables.ID) || !Collections.disjoint(own.ids(), other.half.ids()))
                .anyMatch(other -> own.completes(other.half));
    }

    /** One file may hold both halves. What lies in an archive has no neighbours that could be erased in. */
    private static Stream<Path> withCompanions(Target target, Imported part) {
        Path file = Path.of(target.location()).resolve(part.name);
        return Files.isRegularFile(file)
                ? Stream.concat(Stream.of(file), Cleaners.companions(file, part.format).stream())
                : Stream.empty();
    }

    private static Stream<Mem0Half> halvesIn(Path file) {
        try (Scratch scratch = new Scratch();
                ForeignDatabase database = SqliteFiles.copyOf(Input.of(file), scratch)) {
            return Mem0Half.in(database).stream();
        } catch (ForeignDatabase.Failure | VaultException unreadable) {
            return Stream.empty();
        }
    }

    private static Mem0Half half(Sql sql, String source, String format) {
        Set<String> ids = new HashSet<>();
        boolean[] live = {false};
        boolean[] pythons = {format.equals(Mem0Qdrant.ID)};
        sql.each(
                MEMORIES,
                row -> {
                    Stream.ofNullable(row.getString(1)).forEach(ids::add);
                    live[0] |= row.getBoolean(2);
                    pythons[0] |= row.getString(3).startsWith("table history,");
                },
                source);
        Language local = pythons[0] ? Language.PYTHON : Language.NODE;
        return new Mem0Half(
                format.equals(Mem0History.ID),
                format.equals(PostgresTables.ID) ? Language.EITHER : local,
                ids,
                live[0]);
    }
}
