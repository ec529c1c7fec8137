package dev.memwarden.benchmarks.speed;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Sentences;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Any number of different turns, each two real sentences drawn with a fixed seed, and real questions to ask of them. */
record Corpus(List<String> texts, List<String> questions) {
    static final Scope SCOPE = Scope.ofUser("reader");

    private static final int TURNS_A_SESSION = 40;
    private static final int LONGEST_SENTENCE = 200;
    private static final Instant START = Instant.parse("2016-01-01T09:00:00Z");

    static Corpus of(Path data, int size) throws IOException {
        List<String> sentences = field(data.resolve("turns.jsonl"), "content").stream()
                .flatMap(turn -> Sentences.split(turn).stream())
                .filter(sentence -> sentence.length() > 20 && sentence.length() <= LONGEST_SENTENCE)
                .distinct()
                .toList();
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> sentences.get(random.nextInt(sentences.size())) + " "
                        + sentences.get(random.nextInt(sentences.size())))
                .limit(2L * size)
                .distinct()
                .limit(size)
                .toList();
        List<String> questions = new ArrayList<>(field(data.resolve("questions.jsonl"), "query"));
        Collections.shuffle(questions, new Random(2));
        return new Corpus(texts, questions);
    }

    String question(int number) {
        return questions.get(number % questions.size());
    }

    static Draft turn(Scope scope, int number, String text) {
        int session = number / TURNS_A_SESSION;
        return Draft.turn(number % 2 == 0 ? "user" : "assistant", text)
                .withScope(scope.withSession("s" + session))
                .withSourceId(Integer.toString(number))
                .withCreatedAt(START.plus(Duration.ofHours(3L * session)));
    }

    /** The first turns, in the plain import format. */
    void write(Path file, int from, int to) throws IOException {
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (int number = from; number < to; number++) {
                Draft turn = turn(SCOPE, number, texts.get(number));
                out.write(Json.object()
                                .put("id", turn.sourceId())
                                .put("user_id", turn.scope().user())
                                .put("session_id", turn.scope().session())
                                .put("timestamp", String.valueOf(turn.createdAt()))
                                .put("role", turn.role())
                                .put("content", turn.text())
                        + "\n");
            }
        }
    }

    private static List<String> field(Path file, String name) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(line -> !line.isBlank())
                    .map(line -> Json.mapper().readTree(line).path(name).asString())
                    .toList();
        }
    }
}
