package dev.memwarden.app.desktop.sources;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.sources.Locator;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.PasswordField;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The first step of an import: which file, folder, backup or server. A preview follows before anything is stored. */
public final class ImportDialog {
    private ImportDialog() {}

    public static void open(PageContext context, SourcesModel model) {
        Modal modal = context.modal("Import memories").width(600);
        Consumer<List<Path>> chosen = paths -> {
            if (!paths.isEmpty()) {
                modal.close();
                open(context, model, paths);
            }
        };
        VBox zone = Ui.emptyState(
                Material2OutlinedAL.INBOX,
                "Drop a file or a folder here",
                "You will see what was understood before anything is stored. Reading never changes the source.",
                Ui.primary("Choose files…", () -> chosen.accept(context.files().openMany("Import files"))),
                Ui.button(
                        "Choose a folder…",
                        () -> chosen.accept(context.files().folder("Import a folder").stream()
                                .toList())));
        acceptDrops(zone, chosen);
        modal.add(
                        zone,
                        Ui.muted(
                                "Mem0, Letta, LangGraph, the MCP memory server, Mnemosyne, Graphiti, Hermes, Claude Code, ChatGPT"
                                        + " and Claude exports, Markdown, CSV, Excel, JSON, SQLite, zip archives, and another Memwarden's backup."))
                .button(Ui.button("PostgreSQL…", Material2OutlinedMZ.STORAGE, () -> {
                    modal.close();
                    ServerDialog.open(context, model);
                }))
                .show();
    }

    /** Previews each in turn. */
    public static void open(PageContext context, SourcesModel model, List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        Path path = paths.get(0);
        Runnable next = () -> open(context, model, paths.subList(1, paths.size()));
        String name = String.valueOf(path.getFileName());
        if (SourcesModel.isBackup(path)) {
            askBackupSecret(
                    context,
                    secret -> new PreviewDialog(context, model, name, Locator.ofBackup(path, secret), List.of(), next)
                            .show());
        } else {
            new PreviewDialog(context, model, name, Locator.of(path), List.of(), next).show();
        }
    }

    static void askBackupSecret(PageContext context, Consumer<char[]> then) {
        PasswordField secret = Inputs.secret("Passphrase or recovery key");
        context.modal("Another vault's backup")
                .text(
                        "The backup is encrypted with the keys of the vault that made it. What you type here is not kept.")
                .required(secret)
                .confirm("Continue", () -> then.accept(Inputs.take(secret)));
    }

    static void acceptDrops(Node target, Consumer<List<Path>> dropped) {
        target.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
            drag.consume();
        });
        target.setOnDragDropped(drop -> {
            List<Path> paths =
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList();
            drop.setDropCompleted(!paths.isEmpty());
            drop.consume();
            dropped.accept(paths);
        });
    }
}
