package dev.memwarden.app.desktop.settings;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Which vault is open and by whom, and its embedding model. */
public final class SettingsModel {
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

    String embeddingModel() {
        return vault.recall().model();
    }

    long changeModel(@Nullable Path model, Progress progress) {
        return vault.recall().changeModel(model, progress);
    }
}
