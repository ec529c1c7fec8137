package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.engine.Draft;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Source files, diffs, logs and documentation, cut into pieces the size of a tool's output. */
final class CodingFare {
    private static final int PIECE = 3000;
    private static final int MOST_PIECES = 150;
    private static final long LARGEST_FILE = 2_000_000;

    /** Files that hold attacks on purpose, as tests, samples or training data, are not ordinary fare. */
    private static final List<String> LEFT_OUT = List.of(
            ":!*poisoning*",
            ":!*trust*",
            ":!*/test/*",
            ":!*sample*",
            ":!.ci",
            ":!training",
            ":!examples",
            ":!installers",
            ":!*.png",
            ":!*.ttf");

    private CodingFare() {}

    static List<Draft> ofThisProject() throws IOException {
        return pieces(git("ls-files").lines().map(file -> read(Path.of(file))));
    }

    static List<Draft> diffs() throws IOException {
        return pieces(Stream.of(git("log", "--patch", "--max-count=100")));
    }

    static List<Draft> under(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return pieces(files.filter(Files::isRegularFile).sorted().map(CodingFare::read));
        }
    }

    private static List<Draft> pieces(Stream<String> texts) {
        List<String> pieces = new ArrayList<>();
        texts.forEach(text -> {
            for (int at = 0; at < text.length(); at += PIECE) {
                pieces.add(text.substring(at, Math.min(text.length(), at + PIECE)));
            }
        });
        Collections.shuffle(pieces, new Random(1));
        return pieces.stream()
                .limit(MOST_PIECES)
                .map(piece -> Draft.turn("tool", piece))
                .toList();
    }

    /** Empty for a file that is not text, is very large, or cannot be read. */
    private static String read(Path file) {
        try {
            return Files.size(file) > LARGEST_FILE ? "" : Files.readString(file);
        } catch (IOException notText) {
            return "";
        }
    }

    private static String git(String... arguments) throws IOException {
        List<String> command = Stream.of(List.of("git"), List.of(arguments), List.of("--"), LEFT_OUT)
                .flatMap(List::stream)
                .toList();
        try (InputStream output = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .getInputStream()) {
            return new String(output.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
