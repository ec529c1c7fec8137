package dev.memwarden.app.sample;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;

/** Invented turns that give one user a graph of several hops, two names to merge and a change that is blocked. */
final class KnowledgeSample {
    private KnowledgeSample() {}

    static void addTo(Stage stage) {
        say(stage, 85, "My sister Oriel works at Fernhollow Glass. My manager is Ilse Brandvold.");
        say(stage, 85, "Fernhollow Glass is based in Leipzig. Oriel Wrenfield lives in Halle.");
        say(stage, 70, "I have a cat named Wick. My favourite drink is rooibos.");
        say(stage, 60, "Ilse Brandvold works at Lanternworks. Lanternworks is based in Bristol.");
        say(stage, 12, "My favourite drink is now barley tea. Oriel Wrenfield moved from Halle to Leipzig last month.");
        write(
                stage,
                4,
                Draft.turn("tool", "Tobiah Wrenfield works at Gloamlight Imports.")
                        .withOrigin(Origin.WEB));
    }

    private static void say(Stage stage, int daysAgo, String text) {
        write(stage, daysAgo, Draft.turn("user", text));
    }

    private static void write(Stage stage, int daysAgo, Draft draft) {
        try (MemoryProvider agent = stage.agent("tobiah", "assistant", "catch-up-" + daysAgo)) {
            agent.remember(draft.withCreatedAt(stage.daysAgo(daysAgo)));
        }
    }
}
