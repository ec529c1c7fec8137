package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Retention;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The holds, restrictions and retention rule of a vault that release 1 wrote. Its README says how. */
class FormatOneRightsTest {
    @TempDir
    Path scratch;

    private Vault vault;

    @BeforeEach
    void open() throws IOException {
        Path folder = Tampering.copy(Path.of("src/test/fixtures/format-1-rights/vault"), scratch);
        vault = Vault.open(folder, Credential.passphrase("fault runs only".toCharArray()), TestVaults.options());
    }

    @AfterEach
    void close() {
        vault.close();
    }

    @Test
    void eachFlagGetsItsCauses() {
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        assertThat(statusesOf("both", "listed", "lifted", "byhand")).containsOnly(Status.RESTRICTED);
        assertThat(memories().get("held").state().held()).isTrue();
        assertThat(TestVaults.say(vault, "ann", "Written later").status()).isEqualTo(Status.RESTRICTED);
        List<Measures.Measure> measures = vault.privacy().measures().list();
        assertThat(measures).extracting(Measures.Measure::memories).containsExactly(4L, 1L);

        measures.forEach(measure -> vault.privacy().measures().release(measure.id(), "Settled"));

        assertThat(statusesOf("both", "byhand")).containsOnly(Status.RESTRICTED);
        assertThat(statusesOf("listed", "lifted")).containsOnly(Status.ACTIVE);
        assertThat(memories().get("held").state().held()).isFalse();
    }

    @Test
    void aRuleWaitsUntilItIsConfirmed() {
        Retention retention = vault.privacy().retention();
        assertThat(vault.warnings()).anyMatch(warning -> warning.contains("retention confirm"));
        assertThat(vault.provider(Scope.ofUser("old")).list(Kinds.TURN)).hasSize(1);

        retention.confirm(retention.rules().get(0).id());

        assertThat(vault.provider(Scope.ofUser("old")).list(Kinds.TURN)).isEmpty();
        assertThat(memories()).hasSize(5).doesNotContainKey("old");
    }

    private List<Status> statusesOf(String... ids) {
        return List.of(ids).stream().map(id -> memories().get(id).status()).toList();
    }

    private Map<String, Memory> memories() {
        Map<String, Memory> bySourceId = new HashMap<>();
        vault.memories().forEach(MemoryFilter.ALL, memory -> bySourceId.put(memory.sourceId(), memory));
        return bySourceId;
    }
}
