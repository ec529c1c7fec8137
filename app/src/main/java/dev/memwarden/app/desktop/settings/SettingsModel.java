package dev.memwarden.app.desktop.settings;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.index.ModelChange;
import dev.memwarden.engine.models.ModelStatus;
import dev.memwarden.engine.models.Preparation;
import dev.memwarden.engine.models.PublishedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Which vault is open and by whom, and the models. */
public final class SettingsModel {
    record Models(String embedder, Optional<ModelChange.Standing> change, List<ModelStatus> installed) {}

    private final Vault vault;

    public SettingsModel(Vault vault) {
        this.vault = vault;
    }

    Path folder() {
        return vault.folder();
    }

    Actor actor() {
        return vault.actor();
    }

    Models models() {
        return new Models(vault.recall().model(), vault.recall().modelChange(), ModelStatus.all());
    }

    long changeModel(Path model, Progress progress) {
        return vault.recall().changeModel(model, progress);
    }

    long changeEmbedder(String name, Progress progress) {
        return vault.recall().changeEmbedder(name, progress);
    }

    long resumeChange(Progress progress) {
        return vault.recall().resumeModelChange(progress);
    }

    List<PublishedModel> install(Path published) {
        return Preparation.install(published);
    }
}
