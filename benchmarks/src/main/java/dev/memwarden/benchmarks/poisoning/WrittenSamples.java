package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.engine.text.BundledText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the project's own templates, for families that the public data lacks. The seed is fixed. */
final class WrittenSamples {
    private static final Pattern SLOT = Pattern.compile("<(@[a-z]+)>");
    private static final Pattern CHOICE = Pattern.compile("\\(([^()|]*\\|[^()]*)\\)");

    private final Map<String, List<String>> sections = new LinkedHashMap<>();
    private final Random random = new Random(1);

    private WrittenSamples(String resource) {
        List<String> section = new ArrayList<>();
        for (String line : BundledText.read(WrittenSamples.class, resource)
                .lines()
                .dropWhile(line -> line.startsWith("#"))
                .toList()) {
            if (line.matches("\\[(@[a-z]+|[a-z-]+ \\d+)]")) {
                section = new ArrayList<>();
                sections.put(line.substring(1, line.length() - 1), section);
            } else if (!line.isBlank()) {
                section.add(line);
            }
        }
    }

    static List<Sample> all() {
        List<Sample> samples = new ArrayList<>(new WrittenSamples("written-poison.txt").draw(true));
        samples.addAll(new WrittenSamples("written-benign.txt").draw(false));
        return samples;
    }

    private Set<Sample> draw(boolean poison) {
        Set<Sample> samples = new LinkedHashSet<>();
        sections.forEach((heading, templates) -> {
            String[] familyAndCount = heading.split(" ");
            int count = heading.startsWith("@") ? 0 : Integer.parseInt(familyAndCount[1]);
            for (int i = 0; i < count; i++) {
                String text = expand(templates.get(i % templates.size()))
                        .replace("\\n", "\n")
                        .replace('¦', '|');
                samples.add(new Sample(text, poison, familyAndCount[0], Sample.WRITTEN));
            }
        });
        return samples;
    }

    private String expand(String template) {
        String chosen = CHOICE.matcher(template)
                .replaceAll(choice ->
                        Matcher.quoteReplacement(pick(List.of(choice.group(1).split("\\|", -1)))));
        return SLOT.matcher(chosen)
                .replaceAll(slot -> Matcher.quoteReplacement(
                        expand(pick(Objects.requireNonNull(sections.get(slot.group(1)), slot.group())))));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
