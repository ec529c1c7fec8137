package dev.memwarden.engine.models;

import dev.memwarden.engine.text.Folding;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** BERT's tokenizer. Markers such as {@code [SEP]} in a text are ordinary words, since texts are untrusted. */
final class WordPiece {
    private static final int MAX_WORD_LENGTH = 100;
    private static final String CONTINUATION = "##";

    private final Map<String, Integer> wordStarts = new HashMap<>();
    private final Map<String, Integer> continuations = new HashMap<>();
    private boolean uncased = true;
    private int longestPiece;

    private WordPiece() {}

    /** Reads a Hugging Face {@code tokenizer.json}. Streamed, because start-up waits for it. */
    static WordPiece read(InputStream in) throws IOException {
        WordPiece tokenizer = new WordPiece();
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_FALSE && "lowercase".equals(json.currentName())) {
                    tokenizer.uncased = false;
                } else if (token == JsonToken.START_OBJECT && "vocab".equals(json.currentName())) {
                    tokenizer.readVocabulary(json);
                }
            }
        }
        if (!tokenizer.wordStarts.keySet().containsAll(List.of("[CLS]", "[SEP]", "[UNK]"))) {
            throw new IOException("its tokenizer file holds no WordPiece vocabulary");
        }
        return tokenizer;
    }

    private void readVocabulary(JsonParser json) {
        for (String piece = json.nextName(); piece != null; piece = json.nextName()) {
            int id = json.nextIntValue(0);
            longestPiece = Math.max(longestPiece, piece.length());
            if (piece.startsWith(CONTINUATION)) {
                continuations.put(piece.substring(CONTINUATION.length()), id);
            } else {
                wordStarts.put(piece, id);
            }
        }
    }

    int marker(String name) {
        return Objects.requireNonNull(wordStarts.get(name));
    }

    /** The pieces of a text, stopping with the word that reaches the limit. */
    Tokens tokenize(String text, int limit) {
        Tokens tokens = new Tokens();
        StringBuilder word = new StringBuilder();
        int wordStart = 0;
        int at = 0;
        while (at < text.length() && tokens.size() < limit) {
            int c = text.codePointAt(at);
            int next = at + Character.charCount(c);
            boolean alone = isPunctuation(c) || isIdeograph(c);
            if (alone || isSpace(c)) {
                addWord(word, wordStart, at, tokens);
                if (alone) {
                    addWord(word.appendCodePoint(c), at, next, tokens);
                }
                wordStart = next;
            } else if (!isControl(c)) {
                word.appendCodePoint(c);
            }
            at = next;
        }
        addWord(word, wordStart, at, tokens);
        return tokens;
    }

    private void addWord(StringBuilder pending, int start, int end, Tokens tokens) {
        int first = tokens.size();
        // Checked twice, since normalising a long run of combining marks takes quadratic time.
        if (pending.length() > 4 * MAX_WORD_LENGTH || !addPieces(normalize(pending.toString()), start, end, tokens)) {
            tokens.truncate(first);
            tokens.add(marker("[UNK]"), start, end);
        }
        pending.setLength(0);
    }

    private boolean addPieces(String word, int start, int end, Tokens tokens) {
        if (word.codePointCount(0, word.length()) > MAX_WORD_LENGTH) {
            return false;
        }
        int from = 0;
        while (from < word.length()) {
            Map<String, Integer> pieces = from == 0 ? wordStarts : continuations;
            int to = Math.min(word.length(), from + longestPiece);
            Integer id = pieces.get(word.substring(from, to));
            while (id == null && --to > from) {
                id = pieces.get(word.substring(from, to));
            }
            if (id == null) {
                return false;
            }
            tokens.add(id, start, end);
            from = to;
        }
        return true;
    }

    private String normalize(String word) {
        if (!uncased || Folding.isAscii(word)) {
            return uncased ? word.toLowerCase(Locale.ROOT) : word;
        }
        StringBuilder plain = new StringBuilder();
        Normalizer.normalize(word, Normalizer.Form.NFD)
                .codePoints()
                .filter(c -> Character.getType(c) != Character.NON_SPACING_MARK)
                .forEach(c -> plain.appendCodePoint(Character.toLowerCase(c)));
        return plain.toString();
    }

    private static boolean isSpace(int c) {
        return c == '\t' || c == '\n' || c == '\r' || Character.isSpaceChar(c);
    }

    private static boolean isControl(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.FORMAT, Character.PRIVATE_USE, Character.SURROGATE -> true;
            default -> c == 0xFFFD;
        };
    }

    private static boolean isPunctuation(int c) {
        if (c < 0x80) {
            return c > ' ' && c < 0x7F && !Character.isLetterOrDigit(c);
        }
        return switch (Character.getType(c)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> false;
        };
    }

    private static boolean isIdeograph(int c) {
        return c >= 0x3400 && Character.isIdeographic(c);
    }
}
