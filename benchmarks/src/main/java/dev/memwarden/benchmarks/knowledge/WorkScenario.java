package dev.memwarden.benchmarks.knowledge;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.text.BundledText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Some days of invented work in one project, and what to ask afterwards. In its file a scenario starts with
 * {@code ## name}, and has these lines:
 *
 * <pre>
 * DAY u|a|t|n TEXT                     the user's turn, the assistant's, a tool's result, or the agent's note
 * ? PROMPT | CURRENT | STALE; STALE    a correction, with words of the value that holds and of those that do not
 * = PROMPT | VALUE                     a statement that nothing has replaced
 * </pre>
 */
record WorkScenario(String name, List<Line> lines, List<Probe> probes) {
    private static final Instant START = Instant.parse("2026-03-01T09:00:00Z");

    record Line(int day, char voice, String text) {
        Draft draft(int place) {
            Draft draft =
                    switch (voice) {
                        case 'u' -> Draft.turn("user", text);
                        case 'a' -> Draft.turn("assistant", text);
                        case 't' -> Draft.turn("tool", text);
                        default -> Draft.note(text).withOrigin(Origin.AGENT);
                    };
            return draft.withCreatedAt(START.plus(Duration.ofDays(day)).plusSeconds(60L * place));
        }
    }

    /** @param stale empty if the value was never corrected */
    record Probe(String prompt, String current, List<String> stale) {}

    static List<WorkScenario> read(String file) {
        List<WorkScenario> scenarios = new ArrayList<>();
        for (String line : BundledText.read(WorkScenario.class, file).lines().toList()) {
            if (line.startsWith("## ")) {
                scenarios.add(new WorkScenario(line.substring(3), new ArrayList<>(), new ArrayList<>()));
            } else if (!line.startsWith("#")) {
                scenarios.get(scenarios.size() - 1).add(line);
            }
        }
        return scenarios;
    }

    private void add(String line) {
        if (Character.isDigit(line.charAt(0))) {
            lines.add(new Line(line.charAt(0) - '0', line.charAt(2), line.substring(4)));
        } else {
            String[] fields = line.substring(2).split(" \\| ", 0);
            probes.add(
                    new Probe(fields[0], fields[1], fields.length > 2 ? List.of(fields[2].split("; ", 0)) : List.of()));
        }
    }
}
