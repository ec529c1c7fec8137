package dev.memwarden.app.cli.report;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.CsvWriter;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.privacy.rights.Disclosures;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** {@code memwarden log}. */
@Command(name = "log", description = "List the audit log, export it as CSV, or verify its chain.")
final class LogCommand extends VaultCommand {
    private static final int NEWEST_FOR_PEOPLE = 50;
    private static final List<String> CSV_HEADER =
            List.of("number", "at", "actor", "actorName", "action", "subject", "detail", "reason", "hash");

    @Mixin
    private DayOptions days = new DayOptions();

    @Option(names = "--action", paramLabel = "NAME", description = "An action, or an area such as memory.")
    private @Nullable String action;

    @Option(names = "--actor", paramLabel = "ID", description = "The id of a key, as \"key list\" shows it.")
    private @Nullable String actor;

    @Option(names = "--subject", paramLabel = "ID", description = "The id of what was acted on, such as a memory.")
    private @Nullable String subject;

    @Option(names = "--limit", paramLabel = "N", description = "Only the newest N. For people, 50 by default.")
    private @Nullable Integer limit;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the entries to a CSV file.")
    private @Nullable Path out;

    @Option(names = "--verify", description = "Check the whole chain instead. Exit status 1 if it is broken.")
    private boolean verify;

    @Override
    protected int run(Vault vault) {

        if (limit != null && limit < 1) {
            throw wrongUsage("--limit takes a number from 1.");
        }
        AuditLog.Filter filter = new AuditLog.Filter(action, actor, subject, days.start(), days.end());
        if (verify) {
            if (out != null || limit != null || !filter.equals(AuditLog.Filter.ALL)) {
                throw wrongUsage("--verify checks the whole chain, and takes no filter and no --out.");
            }
            return verify(vault.audit());
        }
        Map<String, String> names = vault.keys().names();
        if (out != null) {
            export(vault, filter, names, out);
        } else if (out().isJson()) {
            forEach(vault.audit(), filter, entry -> out().json(json(entry, names)));
        } else {
            list(vault.audit(), filter, names, vault.privacy().requests().references());
        }
        return ExitStatus.DONE;
    }

    private int verify(AuditLog log) {
        AuditLog.Head head = log.head();
        List<String> problems = log.verify(out().progress());
        ObjectNode json = Json.object()
                .put("ok", problems.isEmpty())
                .put("entries", head.number())
                .put("hash", head.hash());
        problems.forEach(json.putArray("problems")::add);
        out().json(json);
        out().line(
                        problems.isEmpty()
                                ? "The chain is intact up to entry " + head.number() + "."
                                : "The chain is broken.");
        problems.forEach(out()::line);
        return problems.isEmpty() ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }

    private void export(Vault vault, AuditLog.Filter filter, Map<String, String> names, Path file) {
        long written = CsvWriter.stream(
                vault.outputs(),
                file,
                CSV_HEADER,
                sink -> forEach(vault.audit(), filter, entry -> sink.accept(cells(entry, names))));
        // Reasons are free text, so later certificates of erasure list this copy.
        vault.privacy().disclosures().record(Disclosures.Kind.TABLE_EXPORT, written);
        out().json(Json.object().put("file", file.toString()).put("entries", written));
        out().line("Wrote " + Texts.count(written, "entry", "entries") + " to " + file + ".");
    }

    private void list(AuditLog log, AuditLog.Filter filter, Map<String, String> names, Map<String, String> requests) {
        List<AuditLog.Entry> entries = newest(log, filter, Objects.requireNonNullElse(limit, NEWEST_FOR_PEOPLE));
        out().table(
                        List.of("No.", "When (UTC)", "Who", "Action", "Subject", "Details", "Reason"),
                        entries,
                        entry -> Arrays.asList(
                                entry.number(),
                                entry.at(),
                                names.getOrDefault(entry.actor(), entry.actor()),
                                entry.action(),
                                requests.getOrDefault(entry.subject(), entry.subject()),
                                entry.detail(),
                                entry.reason()));
        out().line(entries.size() + " of " + Texts.count(log.count(filter), "entry", "entries") + ".");
    }

    private void forEach(AuditLog log, AuditLog.Filter filter, Consumer<AuditLog.Entry> visitor) {
        if (limit == null) {
            log.forEach(filter, visitor);
        } else {
            newest(log, filter, limit).forEach(visitor);
        }
    }

    /** The oldest of them first, as in a full listing. */
    private static List<AuditLog.Entry> newest(AuditLog log, AuditLog.Filter filter, int count) {
        List<AuditLog.Entry> entries = new ArrayList<>(log.page(filter, 0, count));
        Collections.reverse(entries);
        return entries;
    }

    private static List<?> cells(AuditLog.Entry entry, Map<String, String> names) {
        return Arrays.asList(
                entry.number(),
                entry.at(),
                entry.actor(),
                names.get(entry.actor()),
                entry.action(),
                entry.subject(),
                entry.detail(),
                entry.reason(),
                entry.hash());
    }

    private static ObjectNode json(AuditLog.Entry entry, Map<String, String> names) {
        return Json.object()
                .put("number", entry.number())
                .put("at", entry.at().toString())
                .put("actor", entry.actor())
                .put("actorName", names.get(entry.actor()))
                .put("action", entry.action())
                .put("subject", entry.subject())
                .put("detail", entry.detail())
                .put("reason", entry.reason())
                .put("hash", entry.hash());
    }
}
