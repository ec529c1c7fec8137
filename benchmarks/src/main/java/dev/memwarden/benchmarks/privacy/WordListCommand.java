package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Rebuilds the list by which the name finder knows ordinary English words. */
@Command(name = "pii-words", description = "Rebuilds ordinary-words.txt from a corpus of {text} lines.")
public final class WordListCommand implements Callable<Integer> {
    private static final Pattern WORD = Pattern.compile("(?<![\\w@./-])[A-Za-z][a-z]{1,19}+(?![\\w@]|\\.\\w)");
    private static final int CAPITALISED_PER_LOWER_CASE = 8;

    @Parameters(index = "0", description = "The corpus, such as ../shared/poisoning/train.jsonl.")
    private Path corpus = Path.of("");

    @Parameters(index = "1", description = "The list to write.")
    private Path list = Path.of("");

    @Override
    public Integer call() throws IOException {
        Map<String, Integer> texts = new TreeMap<>();
        for (String line : Files.readAllLines(corpus)) {
            WORD.matcher(Json.mapper().readTree(line).path("text").asString())
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .forEach(word -> texts.merge(word, 1, Integer::sum));
        }
        List<String> words = texts.keySet().stream()
                .filter(word -> Character.isLowerCase(word.charAt(0)) && isOrdinary(word, texts))
                .toList();
        String header = "# Words that a corpus mostly writes in lower case. Made by benchmarks/run pii-words.\n";
        Files.writeString(list, header + String.join("\n", words) + "\n");
        return 0;
    }

    /** A short word seen once may be a name that someone typed in lower case. */
    private static boolean isOrdinary(String word, Map<String, Integer> texts) {
        int lower = texts.getOrDefault(word, 0);
        int capitalised = texts.getOrDefault(Character.toUpperCase(word.charAt(0)) + word.substring(1), 0);
        return lower * CAPITALISED_PER_LOWER_CASE >= capitalised && (lower + capitalised > 1 || word.length() > 5);
    }
}
