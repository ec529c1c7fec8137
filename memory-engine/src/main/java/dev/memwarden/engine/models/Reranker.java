package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.stream.IntStream;

/** The cross-encoder, which reads a question and a text together, in English. It keeps no text. Thread-safe. */
public final class Reranker {
    private static final PublishedModel MODEL = PublishedModel.RERANKER;
    private static final int MAX_QUESTION_PIECES = 64;
    private static final int MAX_TEXT_PIECES = 512 - MAX_QUESTION_PIECES - 3;
    private static final Lazy<Reranker> SHARED = new Lazy<>(() -> new Reranker(PreparedModel.require(MODEL)));

    private final WordPiece tokenizer;
    private final TokenTable words;
    private final TokenTable positions;
    private final TokenTable segments;
    private final Inference graph;

    private Reranker(PreparedModel files) {
        try (InputStream in = Files.newInputStream(files.checked(PublishedModel.TOKENIZER))) {
            tokenizer = WordPiece.read(in);
        } catch (IOException e) {
            throw Inference.unavailable(MODEL.title(), "its vocabulary cannot be read", e);
        }
        graph = files.graph("reranker");
        words = files.table("tokens.table");
        positions = files.table("positions.table");
        segments = files.table("segments.table");
    }

    /** False if the build could not get the model. A damaged model is installed. */
    public static boolean isInstalled() {
        return PreparedModel.find(MODEL).isPresent();
    }

    /** Loads it, once a JVM, or throws {@link VaultException.Reason#OFFLINE} with its name. */
    public static Reranker shared() {
        return SHARED.get();
    }

    /** How well the text answers the question, as a logit from about -11 to 11. */
    public float score(String question, String text) {
        return score(question, text, MAX_TEXT_PIECES);
    }

    /** The same for the text's first word pieces alone, since time grows with their number. */
    public float score(String question, String text, int maxTextPieces) {
        int[] asked = tokenizer.tokenize(question, MAX_QUESTION_PIECES).first(MAX_QUESTION_PIECES);
        int limit = Math.min(maxTextPieces, MAX_TEXT_PIECES);
        int[] separator = {tokenizer.marker("[SEP]")};
        int[][] parts = {
            {tokenizer.marker("[CLS]")},
            asked,
            separator,
            tokenizer.tokenize(text, limit).first(limit),
            separator
        };
        int[] ids = IntStream.range(0, parts.length)
                .flatMap(part -> IntStream.of(parts[part]))
                .toArray();
        float[] states = new float[ids.length * Inference.WIDTH];
        for (int place = 0; place < ids.length; place++) {
            words.add(ids[place], states, place);
            segments.add(place < asked.length + 2 ? 0 : 1, states, place);
            positions.add(place, states, place);
        }
        return graph.run(states)[0];
    }
}
