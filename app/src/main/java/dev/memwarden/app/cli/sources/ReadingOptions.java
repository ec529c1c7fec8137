package dev.memwarden.app.cli.sources;

import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.Formats;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a source. */
final class ReadingOptions {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "Read it as this, whatever it looks like. See \"sources formats\".")
    private @Nullable String format;

    @Option(names = "--origin", paramLabel = "ORIGIN", description = "The origin of records that state none.")
    private @Nullable Origin origin;

    @Option(
            names = "--map",
            paramLabel = "FIELD=COLUMN",
            description = "Correct the guessed mapping. Fields: text, id, user, agent,"
                    + " session, app, tenant, time, role, speaker, origin, importance. Leave the column out for none.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1250. Default: guessed.")
    private @Nullable String encoding;

    @Option(names = "--table", paramLabel = "NAME", description = "Read only this table or sheet.")
    private @Nullable String table;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "day-first or month-first, for dates like 01/02/2026.")
    private String dateOrder = "unknown";

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The zone of times that name none. Default: UTC.")
    private ZoneId zone = ZoneOffset.UTC;

    @Option(
            names = "--user-segment",
            paramLabel = "N",
            description = "Which part of a LangGraph namespace is the user, from 1.")
    private int userSegment;

    /** A value that means nothing is wrong usage, rather than refused input. */
    ImportOptions over(Scope scope, Function<String, RuntimeException> wrongUsage) {
        try {
            return over(scope);
        } catch (VaultException refusal) {
            throw wrongUsage.apply(refusal.getMessage());
        }
    }

    private ImportOptions over(Scope scope) {
        ImportOptions options = ImportOptions.defaults()
                .withScope(scope)
                .withFormat(format)
                .withOrigin(origin)
                .withTable(table)
                .withEncoding(encoding)
                .withDateOrder(Texts.constant(DateOrder.class, dateOrder))
                .withZone(zone)
                .withUserSegment(userSegment);
        for (Map.Entry<String, String> column : columns.entrySet()) {
            options = options.withColumn(Texts.constant(Field.class, column.getKey()), column.getValue());
        }
        Formats.requireKnown(options);
        return options;
    }
}
