package dev.memwarden.engine.health;

import static dev.memwarden.engine.testing.Tampering.assertFault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.metrics.Histogram;
import dev.memwarden.engine.metrics.WalLimit;
import dev.memwarden.engine.metrics.WriteOutcome;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthTest {
    private static final Duration DAY = Duration.ofDays(1);

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock("2026-03-02T09:00:00Z");
    private Vault vault;

    @BeforeEach
    void open() {
        vault = TestVaults.open(folder, TestVaults.options().withClock(clock).withJournalSizeLimit(1 << 20));
    }

    @AfterEach
    void close() {
        vault.close();
    }

    private List<Alert.Kind> alerts() {
        return vault.health().alerts().stream()
                .map(Alert::kind)
                .filter(kind -> kind != Alert.Kind.LOW_DISK
                        && kind != Alert.Kind.UNSCREENED
                        && kind != Alert.Kind.MODEL_MISSING)
                .toList();
    }

    @Test
    void countsOutliveTheProcessAndOldMinutesAreMergedWithoutLoss() {
        Draft draft = Draft.turn("user", "I keep bees.").withSourceId("1");
        for (Draft each : List.of(draft, draft, Draft.turn("user", " "))) {
            clock.advance(Duration.ofMinutes(7));
            TestVaults.write(vault, each);
        }
        close();
        clock.advance(Duration.ofDays(3));
        open();
        vault.health().probe();

        Dashboard week = vault.health().dashboard(Duration.ofDays(7));

        assertThat(week.total().outcomes())
                .containsAllEntriesOf(Map.of(
                        WriteOutcome.STORED,
                        1L,
                        WriteOutcome.DUPLICATE,
                        1L,
                        WriteOutcome.REJECTED,
                        1L,
                        WriteOutcome.FAILED,
                        0L));
        assertThat(week.total().writeLatency().count()).isEqualTo(3);
        assertThat(week.timeline().stream()
                        .mapToLong(point -> point.activity().writes())
                        .sum())
                .isEqualTo(3);
        assertThat(TestVaults.services(vault).db().<Long>read(sql -> sql.number("SELECT count(*) FROM metric")))
                .isEqualTo(1);
        assertThat(Health.prometheus(week)).contains("outcome=\"stored\"} 1\n", "memwarden_pipeline_active 1\n");
        assertThat(vault.health().dashboard(DAY).total().writes()).isZero();
    }

    @Test
    void silentlyDroppedWriteTakesThePipelineOfflineUntilAProbePasses() {
        Memory earlier = TestVaults.say(vault, "u", "I keep bees.");
        Tampering.sql(vault, "CREATE TRIGGER lose BEFORE INSERT ON memory BEGIN SELECT RAISE(IGNORE); END");

        assertFault(Reason.OFFLINE, "read back", () -> TestVaults.say(vault, "u", "Dropped."));
        assertFault(Reason.OFFLINE, "takes no writes", () -> TestVaults.say(vault, "u", "Refused."));
        assertThat(vault.memories().get(earlier.id())).isPresent();
        close();
        open();
        assertThat(vault.health().pipelineActive()).isFalse();
        assertThat(vault.health().probe().pipelineActive()).isFalse();
        assertThat(alerts()).contains(Alert.Kind.PIPELINE_OFFLINE, Alert.Kind.VERIFICATION_FAILED);

        Tampering.sql(vault, "DROP TRIGGER lose");
        clock.advance(Duration.ofSeconds(6));

        TestVaults.say(vault, "u", "Back again.");
        Dashboard day = vault.health().dashboard(DAY);
        assertThat(day.vitals().pipelineActive()).isTrue();
        assertThat(day.total().count(WriteOutcome.FAILED)).isEqualTo(2);
        assertThat(day.readiness().stable()).isFalse();
    }

    @Test
    void probeLeavesNothingThatAnOfficerWouldSee() {
        long before = vault.changeNumber();

        assertThat(vault.health().probe().lastProbe()).isEqualTo(clock.instant());

        assertThat(vault.changeNumber()).isEqualTo(before);
        assertThat(TestVaults.services(vault).db().<Long>read(sql -> sql.number("SELECT count(*) FROM memory")))
                .isZero();
        assertThat(vault.health().dashboard(DAY).total().writes()).isZero();
    }

    @Test
    void hostThatReadsButNoLongerWritesIsNoticedAndLaterAsQuiet() {
        String source = Objects.requireNonNull(
                TestVaults.say(vault, "u", "I keep bees.").source());
        for (int read = 0; read < 12; read++) {
            assertThat(read > 8 || alerts().isEmpty()).isTrue();
            clock.advance(Duration.ofMinutes(10));
            TestVaults.services(vault).operations().pipeline().recalled(source, 1_000_000);
        }
        assertThat(alerts()).containsExactly(Alert.Kind.HOST_NOT_WRITING);

        clock.advance(Duration.ofHours(25));
        assertThat(alerts()).containsExactly(Alert.Kind.HOST_QUIET);

        TestVaults.say(vault, "u", "And goats.");
        assertThat(alerts()).isEmpty();
    }

    @Test
    void rejectionsAlertWhenTheyRiseAndNotWhenTheyAreUsual() {
        IntStream.range(0, 6).forEach(number -> TestVaults.write(vault, Draft.turn("user", "")));
        assertThat(alerts()).containsExactly(Alert.Kind.REJECTIONS_RISING);

        clock.advance(Duration.ofHours(2));
        IntStream.range(0, 6).forEach(number -> TestVaults.write(vault, Draft.turn("user", "")));
        assertThat(alerts()).isEmpty();
    }

    @Test
    void walStaysWithinItsLimitUnderReadersThatAlwaysOverlap() throws InterruptedException {
        AtomicBoolean reading = new AtomicBoolean(true);
        Runnable reader = () -> {
            while (reading.get()) {
                TestVaults.services(vault).db().read(sql -> {
                    long count = sql.number("SELECT count(*) FROM memory");
                    LockSupport.parkNanos(30_000_000);
                    return count;
                });
            }
        };
        List<Thread> readers = List.of(new Thread(reader), new Thread(reader));
        readers.forEach(Thread::start);
        long largest = 0;
        try {
            for (int number = 0; number < 40; number++) {
                TestVaults.say(vault, "u", "Entry " + number);
                largest = Math.max(largest, WalLimit.file(folder).length());
            }
        } finally {
            reading.set(false);
            for (Thread thread : readers) {
                thread.join();
            }
        }
        assertThat(largest).isBetween(1L, 1L << 20);
    }

    @Test
    void percentilesAreWithinFivePercent() {
        Histogram histogram = new Histogram();
        IntStream.rangeClosed(1, 1000).forEach(millis -> histogram.add(millis * 1_000_000L));
        Histogram reloaded = new Histogram();
        reloaded.add(histogram.encode());

        assertThat(reloaded.summary().p50()).isBetween(475.0, 525.0);
        assertThat(reloaded.summary().p99()).isBetween(940.0, 1040.0);
    }

    @Test
    void containersLimitCountsAsTheMemoryThereIs(@TempDir Path controlGroup) throws IOException {
        assertThat(Resources.roomInContainer(controlGroup)).isEqualTo(Long.MAX_VALUE);
        Files.writeString(controlGroup.resolve("memory.max"), "max\n");
        assertThat(Resources.roomInContainer(controlGroup)).isEqualTo(Long.MAX_VALUE);
        Files.writeString(controlGroup.resolve("memory.max"), (128 << 20) + "\n");
        assertThat(Resources.roomInContainer(controlGroup)).isEqualTo(64 << 20);
    }

    @Test
    void tooLittleMemoryIsRefusedWithWhatIsNeeded() {
        long plenty = 1L << 32;
        assertThat(Resources.memoryShortage(plenty, plenty, 1_000_000, 1 << 27)).isEmpty();
        assertThat(Resources.memoryShortage(1 << 25, plenty, 1_000_000, 1 << 27).orElseThrow())
                .contains("32 MB", "85 MB", "-Xmx");
        assertThat(Resources.memoryShortage(plenty, 1 << 26, 0, 1 << 27).orElseThrow())
                .contains("model needs 128 MB");
    }

    @Test
    void writeThatLosesAPartOnTheWayIsNotLeftHalfThere() {
        Tampering.sql(vault, "CREATE TRIGGER lose BEFORE INSERT ON index_vector BEGIN SELECT RAISE(IGNORE); END");

        assertFault(Reason.OFFLINE, "read back", () -> TestVaults.say(vault, "u", "Dropped."));

        assertThat(TestVaults.services(vault).db().<Long>read(sql -> sql.number("SELECT count(*) FROM memory")))
                .isZero();
    }

    @Test
    void longRunningProcessProbesByItself() throws InterruptedException {
        close();
        vault = TestVaults.open(
                folder, TestVaults.options().withBackground(true).withHealthCheckInterval(Duration.ofMillis(100)));
        Set<Instant> probes = new HashSet<>();
        for (int look = 0; probes.size() < 2 && look < 1200; look++) {
            TestVaults.services(vault).operations().faults().lastGoodProbe().ifPresent(probes::add);
            Thread.sleep(50);
        }
        assertThat(probes).hasSize(2);
    }
}
