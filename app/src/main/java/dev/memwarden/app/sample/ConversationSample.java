package dev.memwarden.app.sample;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.text.BundledText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Plays {@code conversations.txt}: five people talking to three agents over three months. */
final class ConversationSample {
    private static final Duration BETWEEN_TURNS = Duration.ofSeconds(45);

    private ConversationSample() {}

    static void addTo(Stage stage) {
        for (String conversation :
                BundledText.read(ConversationSample.class, "conversations.txt").split("\n\n")) {
            List<String> lines =
                    conversation.lines().filter(line -> !line.startsWith("#")).toList();
            if (!lines.isEmpty()) {
                play(stage, lines.get(0).split(" \\| "), lines.subList(1, lines.size()));
            }
        }
    }

    private static void play(Stage stage, String[] heading, List<String> lines) {
        Instant start = stage.daysAgo(Integer.parseInt(heading[3]));
        List<Draft> turns = new ArrayList<>();
        for (String line : lines) {
            turns.add(turn(line)
                    .withSourceId("t" + (turns.size() + 1))
                    .withCreatedAt(start.plus(BETWEEN_TURNS.multipliedBy(turns.size()))));
        }
        try (MemoryProvider agent = stage.agent(heading[0], heading[1], heading[2])) {
            // The agent looks things up as it would in use, so that the vault knows who was served what.
            agent.injectContext(turns.get(0).text());
            agent.rememberAll(turns);
        }
    }

    private static Draft turn(String line) {
        String text = line.substring("U: ".length());
        return switch (line.charAt(0)) {
            case 'U' -> Draft.turn("user", text);
            case 'A' -> Draft.turn("assistant", text);
            case 'T' -> Draft.turn("tool", text);
            case 'W' -> Draft.turn("tool", text).withOrigin(Origin.WEB);
            case 'D' -> Draft.turn("tool", text).withOrigin(Origin.DOCUMENT);
            default -> throw new IllegalArgumentException("Not a line of a conversation: " + line);
        };
    }
}
