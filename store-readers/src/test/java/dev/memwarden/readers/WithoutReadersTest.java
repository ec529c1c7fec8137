package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Connector;
import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.testing.TestVaults;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host that embeds only the engine opens a vault whose sources it cannot read. */
class WithoutReadersTest {
    /** Runs in a process that has no connector on its class path. */
    static final class Host {
        public static void main(String[] arguments) {
            try (Vault vault = TestVaults.open(Path.of(arguments[0]))) {
                Order order = Order.of(vault.privacy().find(Subject.named("Ingunn Solberget"), Progress.NONE));
                Certificate certificate = Objects.requireNonNull(
                        vault.privacy().erasures().erase(order, Progress.NONE).certificate());
                System.out.println("outcome " + certificate.outcome());
                System.out.println(certificate.json());
                try {
                    vault.sources().importFrom(Path.of(arguments[1]), ImportOptions.defaults(), Progress.NONE);
                } catch (VaultException refusal) {
                    System.out.println("refused: " + refusal.getMessage());
                }
            }
        }
    }

    @Test
    void itsSourcesCountAsNotSearchedAndAnImportSaysWhatIsMissing(@TempDir Path folder) throws Exception {
        Path notes = Files.writeString(folder.resolve("notes.jsonl"), "{\"content\": \"The ferry leaves at nine\"}\n");
        Path home = folder.resolve("vault");
        try (Vault vault = TestVaults.open(home)) {
            vault.sources().importFrom(notes, ImportOptions.defaults(), Progress.NONE);
            TestVaults.say(vault, "ben", "Ingunn Solberget rows on Sundays.");
        }
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Files.exists(Path.of(entry, "META-INF", "services", Connector.class.getName())))
                .collect(Collectors.joining(File.pathSeparator));
        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Host.class.getName(),
                        home.toString(),
                        notes.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(host.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(host.waitFor()).as(output).isZero();
        assertThat(output)
                .contains("refused: " + Connectors.MISSING)
                .doesNotContain("outcome " + Certificate.Outcome.ERASED);
        assertThat(output.substring(0, output.indexOf("refused: "))).contains("No reader for this kind of source");
    }
}
