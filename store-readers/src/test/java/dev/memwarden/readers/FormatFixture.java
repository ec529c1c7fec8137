package dev.memwarden.readers;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.Bundle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Reads a file with no vault. A record comes out as "id user origin status text". */
abstract class FormatFixture {
    @TempDir
    Path folder;

    Path zip(Map<String, String> members) throws IOException {
        Path file = folder.resolve("archive");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> member : members.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue().replace('\'', '"').getBytes(StandardCharsets.UTF_8));
            }
        }
        return file;
    }

    List<String> database(String script) throws SQLException {
        Path file = folder.resolve("database");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
        return read(file);
    }

    /** The file's name gives nothing away. */
    List<String> read(String text) throws IOException {
        return read(Files.writeString(folder.resolve("data"), text.replace('\'', '"')));
    }

    static List<String> read(Path path) {
        Transcript transcript = new Transcript(new ArrayList<>());
        try (Bundle bundle = Bundle.open(path, other -> false)) {
            for (Bundle.Part part : bundle.parts()) {
                try (Content content = Content.of(part.input(), !part.name().isEmpty())) {
                    Optional<Format> format = Formats.detect(content, ImportOptions.defaults());
                    transcript.lines.add(format.map(Format::id).orElse("unknown"));
                    format.ifPresent(found -> found.read(content, ImportOptions.defaults(), transcript));
                }
            }
        }
        return transcript.lines;
    }

    private record Transcript(List<String> lines) implements Sink {
        @Override
        public void accept(Entry entry) {
            Draft draft = entry.draft();
            lines.add(String.join(
                    " ",
                    draft.sourceId(),
                    draft.scope().user(),
                    Texts.word(draft.origin()),
                    Texts.word(draft.lifecycle()),
                    draft.text()));
        }

        @Override
        public void reject(String place, String reason) {
            lines.add("! " + place);
        }

        @Override
        public void skip(String kind) {
            lines.add("- " + kind);
        }

        @Override
        public void partial(String warning) {
            lines.add("partial");
        }
    }
}
