package dev.memwarden.app.desktop.operations;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.Passphrases;
import dev.memwarden.engine.keys.SlotKind;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** The dialogs that change who can open the vault. */
final class KeyDialogs {

    private final PageContext context;
    private final OperationsModel model;

    KeyDialogs(PageContext context, OperationsModel model) {
        this.context = context;
        this.model = model;
    }

    void addPerson() {
        TextField name = Inputs.text("Name");
        ComboBox<SlotKind> role = Inputs.choice(
                "Role",
                List.of(SlotKind.OFFICER, SlotKind.AUDITOR),
                kind -> kind == SlotKind.OFFICER
                        ? "Officer: can do everything"
                        : "Auditor: can read and verify, but change nothing");
        Modal modal = context.modal("Add a person")
                .text("Let them type a passphrase of their own: it is how the audit log tells people apart.")
                .required(name)
                .field(role);
        withPassphrase(modal, "Add", "Added.", () -> {
            String given = name.getText();
            SlotKind kind = role.getValue();
            return passphrase -> model.addPerson(given, kind, passphrase);
        });
    }

    void setPassphrase(KeyInfo person) {
        boolean own = model.isOwn(person);
        Modal modal = context.modal(
                        own ? "Change your passphrase" : "Set a passphrase for " + context.line(person.name(), 40))
                .text(
                        "The old one stops opening this vault. On a new computer, earlier backups still need the old one or the recovery key.");
        withPassphrase(
                modal, "Set passphrase", "The passphrase is changed.", () -> next -> model.setPassphrase(person, next));
    }

    void revoke(KeyInfo entry) {
        CheckBox rotate = Inputs.check("Also rotate the database key, in case it was copied", true);
        context.modal("Revoke the key of " + context.line(entry.name(), 40))
                .text("It stops working at once, also in programs that are running. This cannot be undone.")
                .field(rotate)
                .destructive()
                .submit(
                        "Revoke key",
                        () -> {
                            boolean rotating = rotate.isSelected();
                            return Work.of(() -> model.revoke(entry, rotating));
                        },
                        done -> context.toast("Revoked."));
    }

    void rotate() {
        context.modal("Rotate the database key")
                .text(
                        "The whole vault is encrypted again under a new key. Hosts wait until that is done. No passphrase "
                                + "or key file changes.")
                .submit(
                        "Rotate",
                        () -> Work.of(model::rotate),
                        done -> context.toast("The database is under a new key."));
    }

    void replaceRecoveryKey() {
        context.modal("Replace the recovery key")
                .text(
                        "The old key stops opening this vault. Keep it for as long as you keep backups from before today.")
                .destructive()
                .submit(
                        "Replace key",
                        () -> progress -> model.replaceRecoveryKey(),
                        key -> reveal(
                                "Your new recovery key",
                                "It is shown only now. Write it down, or save and print it, and keep it away from this computer.",
                                key,
                                "memwarden-recovery-key.txt"));
    }

    void showRawKey() {
        context.modal("Show the raw database key")
                .text(
                        "It opens vault.db in SQLCipher 4, where no role applies and nothing is audited. Showing it is recorded.")
                .destructive()
                .submit(
                        "Show key",
                        () -> progress -> model.rawKey(),
                        key -> reveal(
                                "The raw database key",
                                "Rotate the key once it is no longer needed.",
                                key,
                                "memwarden-raw-key.txt"));
    }

    private void reveal(String title, String advice, String secret, String fileName) {
        TextArea text = Inputs.area("Key", 2);
        text.setText(secret);
        text.setEditable(false);
        Runnable save = () -> context.files()
                .save("Save the key", fileName)
                .ifPresent(file -> context.run(
                        "Saving",
                        Work.of(() -> model.saveSecret(file, secret)),
                        saved -> context.toast("Saved. Anyone who has that file can open the vault.")));
        context.modal(title)
                .text(advice)
                .field(text)
                .button(Ui.button("Save to a file…", save))
                .onClosed(text::clear)
                .show();
    }

    private void withPassphrase(Modal modal, String verb, String done, Supplier<Consumer<Credential>> prepare) {
        PasswordField first = Inputs.secret("New passphrase");
        PasswordField second = Inputs.secret("New passphrase again");
        modal.required(first)
                .field(second)
                .check(first, () -> Passphrases.isLongEnough(first.getCharacters()), Passphrases.TOO_SHORT)
                .check(second, () -> first.getText().equals(second.getText()), "The two passphrases differ.")
                .submit(
                        verb,
                        () -> {
                            Consumer<Credential> change = prepare.get();
                            Credential passphrase = Credential.passphrase(Inputs.take(first));
                            second.clear();
                            return Work.of(() -> {
                                try (passphrase) {
                                    change.accept(passphrase);
                                }
                            });
                        },
                        unused -> context.toast(done));
    }
}
