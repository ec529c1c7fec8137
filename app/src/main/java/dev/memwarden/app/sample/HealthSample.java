package dev.memwarden.app.sample;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A day in the life of two invented hosts, played through their own keys on a clock that is set back. One stops saving
 * at midday, which is the failure that raises no error and that the Health page is there to catch.
 */
final class HealthSample {
    private static final int HOURS = 22;
    private static final int HOURS_OF_SAVING = 2;
    private static final List<String> SAID = List.of(
            "The pallet for the Ghent shop arrived with two crates missing.",
            "Could you draft a polite reminder about the unpaid March invoice?",
            "Our label printer jams whenever the roll is nearly empty.",
            "Deliveries on Fridays should come before ten, through the side gate.",
            "Which of our candles sold best over the winter?",
            "The courier now charges extra for parcels above twenty kilos.",
            "Remind me to count the stock in the back room on Thursday.",
            "A customer asked whether the linen aprons shrink in the wash.",
            "We are trying recycled paper tape in place of plastic.",
            "The card reader lost its connection twice this morning.",
            "Next month's window display will be about gardening.");

    private HealthSample() {}

    static void addTo(Stage stage) {
        play(stage, "shop-assistant", (agent, hour) -> {
            Draft turn = Draft.turn("user", SAID.get(hour / 2)).withSourceId("shop-" + hour / 2);
            // Every other hour it sends its last turn again, as a host does after a timeout.
            agent.remember(turn);
            agent.injectContext(turn.text());
        });
        play(stage, "meeting-notes", (agent, hour) -> {
            if (hour < HOURS_OF_SAVING) {
                agent.remember(Draft.turn("user", hour == 0 ? "The team meeting has moved to Tuesday mornings." : " "));
            }
            agent.injectContext("When is the team meeting?");
        });
        stage.vault().health().probe();
    }

    private static void play(Stage stage, String host, BiConsumer<MemoryProvider, Integer> eachHour) {
        Vault vault = stage.vault();
        Scope scope = Scope.ofUser("tobias").withAgent(host);
        PastClock clock = new PastClock(vault.options().clock());
        try (Credential key = addHost(vault, host, scope);
                Vault asHost = Vault.open(
                        vault.folder(), key, vault.options().withClock(clock).withBackground(false))) {
            MemoryProvider agent = asHost.provider(scope);
            for (int hour = 0; hour < HOURS; hour++) {
                clock.behind = Duration.ofHours(HOURS - hour);
                eachHour.accept(agent, hour);
            }
        }
    }

    /** Nothing outside the sample needs the key, so its file is not kept. */
    private static Credential addHost(Vault vault, String host, Scope scope) {
        try {
            Path file = Files.createTempFile("memwarden-sample", ".key");
            try {
                vault.keys().addHost(host, scope, file);
                return Credential.keyFile(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write in the temporary folder", e);
        }
    }

    private static final class PastClock extends Clock {
        private final Clock present;
        private volatile Duration behind = Duration.ofHours(HOURS);

        PastClock(Clock present) {
            this.present = present;
        }

        @Override
        public Instant instant() {
            return present.instant().minus(behind);
        }

        @Override
        public ZoneId getZone() {
            return present.getZone();
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return Clock.offset(present.withZone(zone), behind.negated());
        }
    }
}
