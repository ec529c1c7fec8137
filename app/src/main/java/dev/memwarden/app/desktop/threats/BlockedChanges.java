package dev.memwarden.app.desktop.threats;

import dev.memwarden.app.desktop.kit.Badge;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.engine.knowledge.BlockedChange;
import java.util.function.Consumer;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** Changes to facts that came from a less trusted source, each one click from being allowed. */
final class BlockedChanges {
    private final PageContext context;
    private final ThreatsModel model;
    private final DataTable<BlockedChange> table;
    private final Loader loader;
    private final Tab tab;

    BlockedChanges(PageContext context, ThreatsModel model) {
        this.context = context;
        this.model = model;
        loader = new Loader(context);
        HBox actions = Ui.row(
                context.forOfficer(Ui.button("Allow the change", () -> decide(model::allow, "The change is allowed."))),
                context.forOfficer(Ui.button("Keep the fact", () -> decide(model::dismiss, "The fact stands."))));
        actions.setDisable(true);
        table = new DataTable<BlockedChange>(context, "Blocked changes")
                .column("The fact that stands", 260, change -> change.current().text())
                .column(
                        "Its trust",
                        90,
                        change -> Badge.ofTrust(change.current().trust()))
                .column("What contradicts it", 300, change -> change.source().text())
                .column("Origin", 100, change -> change.source().origin())
                .column("Trust", 90, change -> Badge.ofTrust(change.source().trust()))
                .keyedBy(BlockedChange::id)
                .whenEmpty(
                        Material2OutlinedMZ.VERIFIED_USER,
                        "No blocked changes",
                        "When a less trusted source contradicts a fact, the change waits here.")
                .onSelect(change -> actions.setDisable(change.isEmpty()))
                .onOpen(change -> context.showMemory(change.source().id()));
        BorderPane pane = new BorderPane(table);
        pane.setTop(Ui.filterBar(actions));
        tab = new Tab("Blocked changes", pane);
    }

    Tab tab() {
        return tab;
    }

    void refresh() {
        loader.load(
                model::blockedChanges,
                changes -> {
                    table.setRows(changes);
                    if (table.selected().isEmpty()) {
                        table.select(first -> true);
                    }
                },
                table::showFailure);
    }

    private void decide(Consumer<BlockedChange> decision, String done) {
        table.selected().ifPresent(change -> context.change(() -> decision.accept(change), done));
    }
}
