package dev.memwarden.benchmarks.speed;

import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.subject.Subject;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Work over a whole vault: import, scan and erasure. */
final class BulkWork {
    private static final int SINGLE_ERASURES = 3;
    private static final int SHARED_ERASURES = 10;
    // Ten times the memories would take a quadratic scan a hundred times as long.
    private static final double NEARLY_LINEAR = 20;
    private static final double NOISE_ALLOWANCE = 0.95;

    private final Fixtures fixtures;
    private final int size;

    BulkWork(Fixtures fixtures) {
        this.fixtures = fixtures;
        size = fixtures.large();
    }

    void measureImport(Table table) throws IOException {
        fixtures.imported(size);
        double before = 1 / fixtures.seconds("model-before-" + size);
        double after = 1 / fixtures.seconds("model-after-" + size);
        double model = (before + after) / 2;
        String spread = " (" + Table.figure(before) + " before, " + Table.figure(after) + " after)";
        double ours = size / fixtures.seconds("import-" + size);
        double first = size / 10.0 / fixtures.seconds("first-tenth-" + size);
        double last = size / 10.0 / fixtures.seconds("last-tenth-" + size);
        table.atLeast(
                "Import of " + Table.count(size),
                rate(ours),
                "the model alone: " + rate(model) + spread,
                ours / model,
                0.75);
        table.atLeast("Import, last tenth", rate(last), "first tenth: " + rate(first), last / first, NOISE_ALLOWANCE);
        double second = size / 10.0 / fixtures.seconds("second-tenth-" + size);
        table.report("Import, last tenth", rate(last), "second tenth: " + rate(second), Table.figure(last / second));
    }

    void measureConsolidation(Table table) throws IOException {
        fixtures.imported(fixtures.small());
        fixtures.imported(size);
        double taken = fixtures.seconds("consolidate-" + size);
        double small = fixtures.seconds("consolidate-" + fixtures.small());
        table.report(
                "Consolidating " + Table.count(size),
                Table.figure(taken) + " s",
                "a tenth as many: " + Table.figure(small) + " s",
                Table.figure(taken / small) + "× as long");
    }

    void measureScan(Table table) throws IOException {
        double small = scan(fixtures.small());
        double large = scan(size);
        double imported = fixtures.seconds("import-" + size);
        String work = "Full scan of " + Table.count(size);
        table.atMost(
                work,
                Table.figure(large) + " s",
                "importing them: " + Table.figure(imported) + " s",
                large / imported,
                0.2);
        table.atMost(
                work,
                Table.figure(large) + " s",
                "of a tenth as many: " + Table.figure(small) + " s",
                large / small,
                NEARLY_LINEAR);
    }

    void measureErasure(Table table) throws IOException {
        try (Vault vault = Workspace.open(fixtures.scratch(fixtures.imported(size), "large"))) {
            for (int subject = 0; subject < SINGLE_ERASURES + SHARED_ERASURES; subject++) {
                vault.provider(Scope.ofUser("subject" + subject))
                        .remember("Write to " + address(subject) + " about the order.");
            }
            List<Timings> times = Timings.alternating(
                    SINGLE_ERASURES,
                    subject -> erase(vault, IntStream.of(subject)),
                    call -> vault.engine().db().maintain(sql -> sql.update("VACUUM")));
            table.within(
                    "Find and erase one subject of " + Table.count(size) + ", verified",
                    times.get(0),
                    "a bare VACUUM",
                    times.get(1),
                    50,
                    4);
            Timings shared = Timings.of(
                    1, call -> erase(vault, IntStream.range(SINGLE_ERASURES, SINGLE_ERASURES + SHARED_ERASURES)));
            table.report(
                    "Find and erase ten subjects in one purge",
                    Table.figure(shared.median()) + " ms",
                    "one subject",
                    Table.figure(shared.median() / times.get(0).median()) + "× as long");
        }
    }

    private double scan(int memories) throws IOException {
        try (Vault vault = Workspace.open(fixtures.scratch(fixtures.imported(memories), "large"))) {
            return Timings.seconds(() -> vault.trust().scanEverything(Progress.NONE));
        }
    }

    private static void erase(Vault vault, IntStream subjects) {
        List<Order> orders = subjects.mapToObj(
                        subject -> new Subject(List.of(), List.of(address(subject)), List.of(), List.of()))
                .map(subject -> Order.of(vault.privacy().find(subject, Progress.NONE)))
                .toList();
        for (ErasureResult result : vault.privacy().erasures().eraseAll(orders, Progress.NONE)) {
            if (!result.verified() || result.erased() == 0) {
                throw new IllegalStateException("An erasure was not verified: " + result.problems());
            }
        }
    }

    private static String address(int subject) {
        return "quillon" + (char) ('a' + subject) + "@example.org";
    }

    private static String rate(double perSecond) {
        return Table.figure(perSecond) + " a second";
    }
}
