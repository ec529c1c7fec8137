package dev.memwarden.app.desktop.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.Focus;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.privacy.ledger.Suppressions;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PrivacyPageTest extends WindowTest {
    @Test
    void takesARequestFromReceiptToCertificate() throws IOException {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        TestVaults.say(vault, "acct-77f1", "I have asthma. My mail is mg@example.org");
        TestVaults.say(vault, "tom", "Present: Ola Berg and Maëlle Grünwalder");
        TestVaults.say(vault, "tom", "Thank Maëlle for the cake");
        open(vault);
        go(PageId.PRIVACY);

        click("New request…");
        type("Names", "Maëlle Grünwalder");
        type("User ids", "acct-77f1");
        click("Enter the request");
        click("Check identity…");
        type("How it was checked", "Signed in");
        click("Record");
        assertFinished();
        click("Find the person");
        click("Add mg@example.org");
        clickRow("Present:");
        click("Redact…");
        click("Mark to redact");
        clickRow("Thank Maëlle");
        click("Keep…");
        click("Mark to keep");
        assertThat(shown()).contains("2 certain, 1 possible (0 undecided)");
        assertFinished();
        click("Erase…");
        type("Type ERASE to confirm", "ERASE");
        click("Erase 2 memories");

        awaitShown("2 memories were erased");
        answerFileDialog(scratch.resolve("certificate.pdf"));
        click("Save as PDF…");
        assertThat(scratch.resolve("certificate.pdf")).isNotEmptyFile();
        assertThat(vault.memories().page(MemoryFilter.ALL, new MemoryOrder(MemoryOrder.Column.STORED, false), 0, 9))
                .extracting(Memory::text)
                .containsExactly("Thank Maëlle for the cake", "Present: Ola Berg and [erased]");
        assertFinished();

        section("Holds and suppressions");
        clickRow("In force");
        click("Lift…");
        type("Reason", "She is back");
        click("Lift");
        assertThat(vault.privacy().suppressions().list())
                .extracting(Suppressions.Suppression::state)
                .containsExactly(Suppressions.State.LIFTED);
        section("Personal data");
        awaitShown("Name");
        assertFinished();
    }

    private void section(String title) {
        act(() -> context().go(PageId.PRIVACY, new Focus.OnSection(title)));
    }
}
