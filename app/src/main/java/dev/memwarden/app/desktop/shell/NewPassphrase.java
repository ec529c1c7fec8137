package dev.memwarden.app.desktop.shell;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.Passphrases;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;

/** After an unlock with the recovery key, offers to replace the passphrase that was presumably forgotten. */
final class NewPassphrase {
    private NewPassphrase() {}

    static void offerIfRecovered(PageContext context, ShellModel model) {
        new Loader(context).load(model::officersToRecover, officers -> ask(context, model, officers));
    }

    private static void ask(PageContext context, ShellModel model, List<KeyInfo> officers) {
        if (officers.isEmpty()) {
            return;
        }
        ComboBox<KeyInfo> officer = Inputs.choice("For", officers, KeyInfo::name);
        PasswordField passphrase = Inputs.secret("New passphrase");
        PasswordField repeated = Inputs.secret("Repeat the passphrase");
        context.modal("Choose a new passphrase")
                .text("You opened the vault with its recovery key. If a passphrase was forgotten, replace it now.")
                .field(passphrase)
                .field(repeated)
                .field(officer)
                .check(passphrase, () -> Passphrases.isLongEnough(passphrase.getCharacters()), Passphrases.TOO_SHORT)
                .check(repeated, () -> passphrase.getText().equals(repeated.getText()), "The two passphrases differ.")
                .submit(
                        "Set the passphrase",
                        () -> {
                            String slot = officer.getValue().id();
                            Credential chosen =
                                    Credential.passphrase(passphrase.getText().toCharArray());
                            return Work.of(() -> model.resetPassphrase(slot, chosen));
                        },
                        unused -> context.toast("The new passphrase is set."));
    }
}
