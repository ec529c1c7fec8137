package dev.memwarden.readers.format;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.readers.input.CsvReader;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.SqliteFiles;
import dev.memwarden.readers.input.Workbook;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A file or a database, opened as whatever kind it is. Each view is made once, and only when a format asks. */
public final class Content implements AutoCloseable {
    private static final int HEAD_CHARS = 1 << 16;

    private final Input input;
    private final boolean member;
    private final Scratch scratch = new Scratch();
    private @Nullable ForeignDatabase database;
    private @Nullable Workbook workbook;
    private @Nullable JsonFile json;
    private @Nullable CsvReader csv;
    private String head = "";
    private boolean borrowed;

    private Content(Input input, boolean member) {
        this.input = input;
        this.member = member;
    }

    /** A member is a file that was found in a folder or an archive, rather than named by the user. */
    public static Content of(Input input, boolean member) {
        Content content = new Content(input, member);
        try {
            content.open();
        } catch (RuntimeException e) {
            content.close();
            throw e instanceof ForeignDatabase.Failure failure ? VaultException.badInput(failure.getMessage()) : e;
        }
        return content;
    }

    /** A database that its owner closes. */
    public static Content of(ForeignDatabase database) {
        Content content = new Content(Input.of("", new byte[0]), false);
        content.database = database;
        content.borrowed = true;
        return content;
    }

    public Input input() {
        return input;
    }

    public Optional<ForeignDatabase> database() {
        return Optional.ofNullable(database);
    }

    /** Whether it is a file with nothing in it but white space. */
    public boolean isBlank() {
        return database == null
                && (input.size() == 0 || (!head.isEmpty() && head.length() < HEAD_CHARS && head.isBlank()));
    }

    public boolean isMember() {
        return member;
    }

    public Optional<Workbook> workbook() {
        return Optional.ofNullable(workbook);
    }

    public Optional<JsonFile> json() {
        return Optional.ofNullable(json);
    }

    /** The start of text that is not JSON; empty for anything else. */
    public String prose() {
        return json == null ? head : "";
    }

    public Optional<CsvReader> csv() {
        if (csv == null && !prose().isEmpty()) {
            csv = CsvReader.of(input, Field.allNames());
        }
        return Optional.ofNullable(csv);
    }

    public boolean anyJson(Predicate<JsonNode> test) {
        return json != null && json.any(test);
    }

    public boolean hasTable(String table, String... columns) {
        return database != null && database.has(table, columns);
    }

    /** A file beside this one. Only within a folder or an archive that the user named may it be read. */
    public Optional<Input> sibling(String name) {
        return member ? input.sibling(name) : Optional.empty();
    }

    public Optional<String> guessedEncoding() {
        return !head.isEmpty() && input.encoding().guessed()
                ? Optional.of(input.encoding().charset().name())
                : Optional.empty();
    }

    @Override
    public void close() {
        try (scratch) {
            if (workbook != null) {
                workbook.close();
            }
            if (database != null && !borrowed) {
                database.close();
            }
        }
    }

    private void open() {
        if (input.startsWith(SqliteFiles.MAGIC)) {
            database = SqliteFiles.copyOf(input, scratch);
            return;
        }
        workbook = Workbook.open(input, scratch).orElse(null);
        if (workbook != null) {
            return;
        }
        String text = input.textHead(HEAD_CHARS);
        long controls =
                text.chars().filter(c -> c < '\t' || (c > '\r' && c < ' ')).count();
        if (controls * 25 <= text.length() + 25 && !text.startsWith("%PDF-")) {
            head = text.isEmpty() ? " " : text;
            json = JsonFile.of(input).orElse(null);
        }
    }
}
