package dev.memwarden.app.desktop.working;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.util.List;
import javafx.scene.control.TreeView;
import org.junit.jupiter.api.Test;

class WorkingPageTest extends WindowTest {
    @Test
    void anOfficerEditsABlockAndRewindsAThread() {
        Vault vault = TestVaults.open(scratch.resolve("vault"));
        MemoryProvider agent = vault.provider(Scope.ofUser("ilse").withAgent("assistant"));
        agent.blocks().append("human", "Ilse runs the finance team.");
        agent.onTurnComplete("Which invoices are overdue?", "Two of them.");
        List.of("list invoices", "draft reminder", "send reminder")
                .forEach(step -> agent.checkpoints().save("month-end", "Next: " + step));
        open(vault);
        go(PageId.WORKING);

        clickRow("human");
        click("Edit…");
        type("Text", "Ilse runs the audit.");
        click("Save block");
        assertThat(agent.blocks().get("human").orElseThrow().text()).isEqualTo("Ilse runs the audit.");

        act(() -> context().go(PageId.WORKING, new Focus.OnSection("Checkpoints")));
        clickRow("month-end");
        TreeView<?> tree = find("Checkpoints", TreeView.class);
        act(() -> tree.getSelectionModel().select(0));
        click("Rewind to here…");
        click("Rewind");
        assertThat(agent.checkpoints().resume("month-end").orElseThrow().state())
                .isEqualTo("Next: list invoices");
        assertThat(shown()).contains("4. Rewound", "the agent resumes here");
        assertFinished();

        act(() -> context().go(PageId.WORKING, new Focus.OnSection("Recent turns")));
        clickRow("ilse");
        assertThat(shown()).contains("Two of them.");
    }
}
