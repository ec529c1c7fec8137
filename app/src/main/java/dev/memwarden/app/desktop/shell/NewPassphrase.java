package dev.memwarden.app.desktop.shell;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.keys.Passphrases;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.slots.Keys;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;

/** After an unlock with the recovery key, offers to replace the passphrase that was presumably forgotten. */
final class NewPassphrase {
    private NewPassphrase() {}

    static void offerIfRecovered(PageContext context) {
        new Loader(context).load(context.vault().keys()::list, slots -> {
            String own = context.vault().actor().id();
            if (slots.stream().anyMatch(slot -> slot.id().equals(own) && slot.kind() == SlotKind.RECOVERY)) {
                ask(
                        context,
                        slots.stream()
                                .filter(slot -> slot.kind() == SlotKind.OFFICER && !slot.revoked())
                                .toList());
            }
        });
    }

    private static void ask(PageContext context, List<Keys.Entry> officers) {
        if (officers.isEmpty()) {
            return;
        }
        ComboBox<Keys.Entry> officer = Inputs.choice("For", officers, Keys.Entry::name);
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
                        () -> reset(
                                context.vault(),
                                officer.getValue().id(),
                                Credential.passphrase(passphrase.getText().toCharArray())),
                        unused -> context.toast("The new passphrase is set."));
    }

    private static Work<Boolean> reset(Vault vault, String slot, Credential passphrase) {
        return Work.of(() -> {
            try (passphrase) {
                vault.keys().resetPassphrase(slot, passphrase);
            }
        });
    }
}
