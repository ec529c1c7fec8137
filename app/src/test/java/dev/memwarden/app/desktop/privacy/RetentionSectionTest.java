package dev.memwarden.app.desktop.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.privacy.rights.Retention;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.testing.TestVaults;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RetentionSectionTest extends WindowTest {
    @Test
    void showsWhatARuleRemovesBeforeItIsAddedOrConfirmed() {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        TestVaults.store(vault, Draft.turn("user", "I like oolong").withCreatedAt(Instant.EPOCH));
        String ofReleaseOne = "[{\"id\":\"0a\",\"filter\":{\"values\":{\"KIND\":\"turn\"}},\"days\":30}]";
        TestVaults.services(vault).db().run(sql -> Settings.put(sql, "privacy.retention", ofReleaseOne));
        open(vault);
        act(() -> context().go(PageId.SETTINGS, new Focus.OnSection("Retention")));

        click("Add a rule…");
        type("User", "nobody");
        click("Show what it covers");
        awaitShown("It covers no memory now");
        click("Add the rule");
        clickRow("kind turn");
        assertFinished();
        snapshot("retention");
        click("Confirm the rule…");
        assertThat(shown()).contains("Removed at once\n1");
        snapshot("retention-confirm");
        type("Type REMOVE to confirm", "REMOVE");
        click("Let it run");

        assertThat(vault.privacy().retention().rules()).hasSize(2).allMatch(Retention.Rule::confirmed);
    }
}
