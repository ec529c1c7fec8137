package dev.memwarden.app.desktop.gate;

import atlantafx.base.controls.Spacer;
import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.text.Faults;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.keys.Passphrases;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks where the new vault goes and for its passphrase. */
final class CreateView {
    private final Gate gate;
    private final TextField folder = Inputs.text("Folder");
    private final PasswordField passphrase = Inputs.secret("Passphrase");
    private final PasswordField repeated = Inputs.secret("Repeat the passphrase");
    private final Feedback feedback = new Feedback();
    private final VBox form = new VBox(2 * Ui.GAP);

    CreateView(Gate gate, Path suggested) {
        this.gate = gate;
        folder.setText(suggested.toString());
    }

    void show() {
        Button create = Ui.primary("Create the vault", this::create);
        create.setDefaultButton(true);
        feedback.watchCapsLock(passphrase);
        VBox place = Inputs.labelled("Folder", Ui.row(Ui.grow(folder), Ui.button("Choose…", this::chooseFolder)));
        VBox secret = Inputs.labelled(passphrase);
        secret.getChildren()
                .add(Ui.muted("At least " + Passphrases.SHORTEST + " characters. Four or five unrelated words are"
                        + " strong and easy to remember."));
        form.getChildren()
                .addAll(
                        place,
                        secret,
                        Inputs.labelled(repeated),
                        feedback,
                        Ui.row(Ui.button("Back", gate::welcome), new Spacer(), create));
        gate.present(Ui.heading("Create a vault"), form);
        passphrase.requestFocus();
    }

    private void chooseFolder() {
        gate.screen
                .files()
                .folder("Choose where to keep the vault")
                .ifPresent(chosen -> folder.setText(chosen.toString()));
    }

    private void create() {
        String place = folder.getText().strip();
        if (place.isEmpty()) {
            feedback.reject(folder, "Choose a folder for the vault.");
        } else if (!Passphrases.isLongEnough(passphrase.getCharacters())) {
            feedback.reject(passphrase, Passphrases.TOO_SHORT);
        } else if (!passphrase.getText().equals(repeated.getText())) {
            feedback.reject(repeated, "The two passphrases differ.");
        } else {
            form.setDisable(true);
            feedback.busy("Creating the vault…");
            char[] secret = passphrase.getText().toCharArray();
            gate.screen.run(
                    "Creating the vault", progress -> gate.model.create(place, secret), this::created, this::failed);
        }
    }

    private void created(Vault.Created created) {
        passphrase.clear();
        repeated.clear();
        new RecoveryKeyView(gate, created).show();
    }

    private void failed(Throwable fault) {
        form.setDisable(false);
        feedback.reject(folder, Faults.describe(fault));
    }
}
