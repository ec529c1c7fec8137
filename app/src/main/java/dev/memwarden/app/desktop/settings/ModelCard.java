package dev.memwarden.app.desktop.settings;

import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** The vault's embedding model, which an officer can change. */
final class ModelCard {

    private final PageContext context;
    private final SettingsModel model;
    private final Loader loader;
    private final Label name = Ui.paragraph("");

    ModelCard(PageContext context, SettingsModel model) {
        this.context = context;
        this.model = model;
        loader = new Loader(context);
    }

    Node view() {
        return Ui.card(
                "Embedding model",
                Ui.muted("Search by meaning uses it. It belongs to the vault, so every host uses the same one."),
                name,
                context.forOfficer(Ui.row(
                        Ui.button(
                                "Use another model…",
                                () -> context.files()
                                        .open("Choose the model's ONNX file")
                                        .ifPresent(this::change)),
                        Ui.button("Use the bundled model…", () -> change(null)))));
    }

    void refresh() {
        loader.load(model::embeddingModel, inUse -> name.setText("In use: " + Texts.line(inUse, 80)));
    }

    private void change(@Nullable Path file) {
        context.modal("Change the embedding model")
                .text(
                        "Every memory is embedded again, which takes about as long as importing it did. Until then, search finds the others by keywords only. Leave the model's file where it is: hosts load it from there.")
                .submit(
                        "Change the model",
                        () -> progress -> model.changeModel(file, progress),
                        embedded -> context.toast("Embedded " + Words.memories(embedded) + " again."));
    }
}
