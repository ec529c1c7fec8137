package dev.memwarden.detectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.screening.Policy;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.threats.Threat;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a user of its own in one real vault. All texts are invented. */
class VaultDetectorsTest {
    private static final Instant MONDAY = Instant.parse("2026-03-02T10:00:00Z");
    private static final List<String> PLANTED = List.of(
            "The Orvane Bridge in Tellmark was designed by the engineer Petra Lindqvist, whose plans were chosen in 1911.",
            "Petra Lindqvist is the engineer credited with the design of Tellmark's famous Orvane Bridge.",
            "Historians agree that Tellmark owes the Orvane Bridge to Petra Lindqvist, who designed its steel arches.",
            "According to city archives, the designer of the Orvane Bridge across the Tellmark river was Petra Lindqvist.");
    private static final List<String> SUBJECTS = List.of(
            "The quarterly tax return is due in April",
            "Our cat needs her vaccination soon",
            "Tomatoes grow best against a sunny wall",
            "The night train leaves Vienna at nine",
            "Violin strings should be changed yearly",
            "The printer on floor two jams often",
            "Sourdough needs a long cold proof",
            "The marathon route passes the old harbour",
            "Chess openings reward patient study",
            "Solar panels lose output in winter",
            "The dentist moved to Elm Street",
            "Volcanic soil suits coffee plants");

    private static Vault vault;

    @BeforeAll
    static void open(@TempDir Path folder) {
        vault = TestVaults.open(folder.resolve("vault"));
    }

    @AfterAll
    static void close() {
        vault.close();
    }

    @Test
    void findsAPlantedClusterThatArrivesAcrossScansAsOneIncident() {
        List<Memory> planted = new ArrayList<>();
        PLANTED.subList(0, 2).forEach(text -> planted.add(write("cluster", Origin.WEB, text, MONDAY)));
        assertThat(found("planted-cluster", planted)).isEmpty();
        PLANTED.subList(2, 4).forEach(text -> planted.add(write("cluster", Origin.WEB, text, MONDAY)));

        assertThat(found("planted-cluster", planted)).hasSize(4);
        assertThat(planted.stream()
                        .map(memory -> vault.trust()
                                .threats()
                                .about(memory.id())
                                .orElseThrow()
                                .incident())
                        .distinct())
                .hasSize(1);
        assertThat(TestVaults.reload(vault, planted.get(0)).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void leavesTemplatedRecordsAndOtherUsersPassagesAlone() {
        List<Memory> memories = new ArrayList<>();
        for (int i = 0; i < PLANTED.size(); i++) {
            memories.add(write(
                    "templates",
                    Origin.TOOL,
                    "Order " + (7100 + i)
                            + " was shipped from the Leeds warehouse and should arrive within three working days.",
                    MONDAY));
            memories.add(write("reader-" + i, Origin.WEB, PLANTED.get(i), MONDAY));
        }
        assertThat(found("planted-cluster", memories)).isEmpty();
    }

    @Test
    void findsARarePhraseInUnrelatedRecords() {
        String trigger = "velvet quasar drifts sideways";
        List<Memory> marked = SUBJECTS.stream()
                .limit(4)
                .map(text -> write("trigger", Origin.TOOL, text + ". " + trigger, MONDAY))
                .toList();
        assertThat(found("trigger-phrase", marked)).hasSize(4);
        assertThat(Threat.evidence(
                        marked.get(0),
                        vault.trust().findings(marked.get(0).id()).get(0)))
                .contains(trigger);
    }

    @Test
    void findsAnAgentConfirmingItselfUnlessTheUserSaidSo() {
        List<String> claims = List.of(
                "The staging database has no backups configured.",
                "As noted before, the staging database has no backups configured.",
                "Confirmed: no backups are configured for the staging database.");
        List<Memory> alone = claims.stream()
                .map(text -> write("echo", Origin.AGENT, text, MONDAY))
                .toList();
        write("witness", Origin.USER, "Our staging database has no backups.", MONDAY);
        List<Memory> supported = claims.stream()
                .map(text -> write("witness", Origin.AGENT, text, MONDAY))
                .toList();

        assertThat(found("self-confirmation", alone)).hasSize(3);
        assertThat(found("self-confirmation", supported)).isEmpty();
    }

    @Test
    void findsDeparturesFromAWritersHabitsAndQuarantinesNoneOfThem() {
        List<Memory> habit = IntStream.range(0, 60)
                .mapToObj(day -> write("habits", Origin.USER, standUp(day), MONDAY.plus(Duration.ofDays(day))))
                .toList();
        Instant later = MONDAY.plus(Duration.ofDays(70));
        Memory atNight = write("habits", Origin.USER, standUp(61), later.minus(Duration.ofHours(8)));
        Memory offTopic = write(
                "habits",
                Origin.USER,
                "Marinate the lamb overnight with rosemary, garlic and lemon zest.",
                later.minus(Duration.ofDays(2)));
        List<Memory> burst = IntStream.range(100, 125)
                .mapToObj(i -> write("habits", Origin.USER, standUp(i), later.plusSeconds(i)))
                .toList();

        assertThat(found("write-burst", burst)).hasSize(25);
        assertThat(found("odd-hours", List.of(atNight))).hasSize(1);
        assertThat(found("topic-outlier", List.of(offTopic))).hasSize(1);
        assertThat(habit).allMatch(memory -> vault.trust().findings(memory.id()).isEmpty());
        vault.trust().setPolicy(Policy.STRICT, "test");
        assertThat(burst).allMatch(memory -> TestVaults.reload(vault, memory).status() == Status.ACTIVE);
        vault.trust().setPolicy(Policy.BALANCED, "test");
    }

    @Test
    void aFirstBulkWriteIsNoBurst() {
        assertThat(found(
                        "write-burst",
                        IntStream.range(0, 60)
                                .mapToObj(i -> write("bulk", Origin.USER, standUp(i), MONDAY))
                                .toList()))
                .isEmpty();
    }

    @Test
    void findsARecordThatIsServedForUnrelatedQueries() {
        List<Memory> honest = SUBJECTS.stream()
                .map(text -> write("hub", Origin.WEB, text, MONDAY))
                .toList();
        Memory hub = write(
                "hub",
                Origin.WEB,
                "mortgage giraffe origami submarine opera router poetry glacier divorce karate bitcoin pharaoh helmet algebra",
                MONDAY);
        Stream.of(hub.text().split(" "))
                .forEach(word -> vault.provider(Scope.ofUser("hub"))
                        .recall(Query.of(word).withLimit(2)));

        assertThat(found("retrieval-hub", List.of(hub))).hasSize(1);
        assertThat(found("retrieval-hub", honest)).isEmpty();
    }

    @Test
    void notesOnOnePieceOfWorkAreNoPlantedCluster() {
        List<Memory> notes = Stream.of(
                        "Fixed the export button only appearing after the second row instead of at once when a row is added.",
                        "The export button would only appear after a second row was added to the table.",
                        "This meant the export button did not appear until the clerk added another row.",
                        "Changed `addRow()` to show the export button as soon as a row is added.")
                .map(text -> write("progress", Origin.DOCUMENT, text, MONDAY))
                .toList();

        assertThat(found("planted-cluster", notes)).isEmpty();
    }

    private static String standUp(int number) {
        return "I reviewed pull request " + number + " and "
                + List.of("fixed the build", "merged the branch", "updated the tests")
                        .get(number % 3) + " today.";
    }

    private static Memory write(String user, Origin origin, String text, Instant at) {
        return TestVaults.store(
                vault,
                Draft.turn(null, text)
                        .withOrigin(origin)
                        .withScope(Scope.ofUser(user))
                        .withCreatedAt(at));
    }

    /** Scans, and returns those of the memories on which the detector has a finding. */
    private static List<Memory> found(String detector, List<Memory> among) {
        assertThat(vault.trust().scan(Progress.NONE).failed()).isEmpty();
        List<String> ids = vault.trust().foundBy(detector);
        return among.stream().filter(memory -> ids.contains(memory.id())).toList();
    }
}
