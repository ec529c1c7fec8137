package dev.memwarden.app.desktop.gate;

import atlantafx.base.controls.Spacer;
import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.engine.Vault;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** Shows a new vault's recovery key, once, and has part of it typed back to be sure that it was kept. */
final class RecoveryKeyView {
    private final Gate gate;
    private final Vault.Created created;
    private final TextField typedBack = Inputs.text("Last group of the key");
    private final Feedback feedback = new Feedback();

    RecoveryKeyView(Gate gate, Vault.Created created) {
        this.gate = gate;
        this.created = created;
    }

    void show() {
        Label key =
                Ui.named(Ui.styled(Ui.paragraph(inTwoLines(created.recoveryKey())), "recovery-key"), "Recovery key");
        key.setAccessibleHelp(created.recoveryKey());
        Button save = Ui.button("Save to a file…", Material2OutlinedMZ.SAVE_ALT, this::save);
        Button print = Ui.button("Save to print…", Material2OutlinedMZ.PRINT, this::saveSheet);
        Button done = Ui.primary("Open the vault", this::finish);
        done.setDefaultButton(true);
        typedBack.setMaxWidth(160);
        gate.present(
                Ui.heading("Keep your recovery key"),
                Ui.paragraph("It opens the vault if the passphrase is forgotten, and it is shown only now. Write it"
                        + " down, or save and print it, and keep it away from this computer."),
                Ui.styled(new VBox(key), "memory-text"),
                Ui.banner(Tone.WARNING, "If you lose both the passphrase and this key, nobody can get the data back."),
                Inputs.labelled("To show that you have it, type its last group", typedBack),
                feedback,
                Ui.row(save, print, new Spacer(), done));
        typedBack.requestFocus();
    }

    /** Left to itself, the line would break in the middle of a group. */
    private static String inTwoLines(String key) {
        int middle = key.indexOf('-', key.length() / 2 - 1) + 1;
        return key.substring(0, middle) + "\n" + key.substring(middle);
    }

    private void save() {
        gate.screen
                .files()
                .save("Save the recovery key", "memwarden-recovery-key.txt")
                .ifPresent(file -> gate.screen.run(
                        "Saving",
                        Work.of(() -> gate.model.saveRecoveryKey(created, file)),
                        saved -> gate.screen.toast("Saved. Anyone who has that file can open the vault.")));
    }

    private void saveSheet() {
        gate.screen
                .files()
                .save("Save a page to print", "memwarden-recovery-key.pdf")
                .ifPresent(file -> gate.screen.run(
                        "Saving",
                        Work.of(() -> gate.model.saveRecoverySheet(created, file)),
                        saved -> gate.screen.toast("Saved. Open it, print it, and then delete the file.")));
    }

    private void finish() {
        String[] groups = created.recoveryKey().split("[- ]");
        if (typedBack.getText().strip().equalsIgnoreCase(groups[groups.length - 1])) {
            gate.owner.opened(created.vault());
        } else {
            feedback.reject(typedBack, "That is not the last group of the key above.");
        }
    }
}
