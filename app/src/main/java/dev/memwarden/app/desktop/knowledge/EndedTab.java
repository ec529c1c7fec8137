package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.engine.knowledge.EndedStatement;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** Every user's statements that a later one has replaced, with the way back where that was misread. */
final class EndedTab {
    private final PageContext context;
    private final KnowledgeModel model;
    private final DataTable<EndedStatement> table;
    private final Node view;

    EndedTab(PageContext context, KnowledgeModel model) {
        this.context = context;
        this.model = model;
        table = new DataTable<EndedStatement>(context, "Ended statements")
                .personColumn("User", 100, ended -> ended.memory().scope().user())
                .column("No longer holds", 300, EndedStatement::statement)
                .column("Replaced by", 300, EndedStatement::replacement)
                .column("Ended", 140, EndedStatement::until)
                .keyedBy(ended -> ended.memory().id() + ended.statement())
                .whenEmpty(
                        Material2OutlinedAL.CHECK_CIRCLE,
                        "Nothing has ended",
                        "A statement appears here when a later one corrects it.");
        Button keep = action("It still holds…", this::keep);
        Button old = action(
                "Show the statement", ended -> context.showMemory(ended.memory().id()));
        Button correction = action(
                "Show the correction",
                ended -> context.showMemory(ended.correction().id()));
        table.onSelect(selected -> {
            keep.setDisable(selected.isEmpty() || !context.canChange());
            old.setDisable(selected.isEmpty());
            correction.setDisable(selected.isEmpty());
        });
        view = new BorderPane(table, Ui.filterBar(keep, old, correction), null, null, null);
    }

    Node view() {
        return view;
    }

    void load() {
        table.load(model::endedStatements);
    }

    private void keep(EndedStatement ended) {
        Modal dialog = context.modal("Keep this statement")
                .text("Agents will be given the statement as current again, beside the later one. Nothing is deleted.")
                .askReason();
        dialog.submit(
                "Keep the statement",
                () -> {
                    String reason = dialog.reason();
                    return progress -> model.keep(ended.memory().id(), reason);
                },
                kept -> context.toast("The statement holds again."));
    }

    private Button action(String text, Consumer<EndedStatement> action) {
        Button button = Ui.button(text, () -> table.selected().ifPresent(action));
        button.setDisable(true);
        return button;
    }
}
