package dev.memwarden.app.desktop.operations;

import dev.memwarden.app.desktop.kit.Badge;
import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.desktop.operations.OperationsModel.KeyList;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.SlotKind;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Who can open the vault. */
public final class KeysSection implements Page {
    public static final String TITLE = "Keys";

    private final PageContext context;
    private final OperationsModel model;
    private final Keychain keychain;
    private final Loader loader;
    private final DataTable<KeyInfo> table;
    private final CheckBox remembered = Inputs.check("Unlock with this computer's keychain", false);
    private final TextField fingerprint = Inputs.text("Signing key fingerprint");
    private final Button changeOwn;
    private final Node view;
    private @Nullable KeyInfo own;

    public KeysSection(PageContext context, OperationsModel model) {
        this.context = context;
        this.model = model;
        keychain = new Keychain(context.preferences());
        loader = new Loader(context);
        KeyDialogs dialogs = new KeyDialogs(context, model);
        table = new DataTable<KeyInfo>(context, "Keys")
                .column("Name", 200, KeyInfo::name)
                .column("Role", 100, KeyInfo::kind)
                .personColumn(
                        "Bound to user",
                        140,
                        entry -> entry.scope() == null ? null : entry.scope().user())
                .column("Added", 140, KeyInfo::createdAt)
                .column("State", 120, this::state)
                .keyedBy(KeyInfo::id)
                .rowsHigh(5);
        changeOwn = Ui.button(
                "Change my passphrase…", () -> Optional.ofNullable(own).ifPresent(dialogs::setPassphrase));
        remembered.setOnAction(event -> {
            if (remembered.isSelected()) {
                rememberInKeychain();
            } else {
                forgetInKeychain();
            }
        });
        fingerprint.setEditable(false);
        fingerprint.setMaxWidth(400);
        view = Ui.scroll(
                Ui.card("Who can open this vault", table, context.forOfficer(actions(dialogs))),
                Ui.card(
                        "Your own key",
                        Ui.muted(
                                "With the keychain, anyone who is signed in to this computer as you can open the vault as you."),
                        Ui.row(changeOwn, remembered)),
                Ui.card(
                        "The vault's keys",
                        Ui.muted("Give the fingerprint to whoever will check your certificates and reports."),
                        Inputs.labelled(fingerprint),
                        context.forOfficer(Ui.row(
                                Ui.button("Rotate the database key…", dialogs::rotate),
                                Ui.button("Replace the recovery key…", dialogs::replaceRecoveryKey),
                                Ui.button("Show the raw key…", dialogs::showRawKey)))));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        loader.load(model::keys, this::showLoaded, table::showFailure);
    }

    private Node actions(KeyDialogs dialogs) {
        Button reset = Ui.button("Set passphrase…", () -> table.selected().ifPresent(dialogs::setPassphrase));
        Button revoke = Ui.button("Revoke…", () -> table.selected().ifPresent(dialogs::revoke));
        Consumer<Optional<KeyInfo>> enable = selected -> {
            Optional<KeyInfo> live = selected.filter(entry -> !entry.revoked());
            reset.setDisable(live.filter(entry -> entry.kind().isPerson()).isEmpty());
            revoke.setDisable(live.filter(entry -> entry.kind() != SlotKind.RECOVERY && !model.isOwn(entry))
                    .isEmpty());
        };
        enable.accept(Optional.empty());
        table.onSelect(enable);
        return Ui.row(
                Ui.primary("Add a person…", dialogs::addPerson),
                reset,
                revoke,
                Ui.link("Connect a host", () -> context.go(PageId.HOSTS)));
    }

    private void showLoaded(KeyList loaded) {
        table.setRows(loaded.entries());
        fingerprint.setText(loaded.fingerprint());
        KeyInfo person = loaded.entries().stream()
                .filter(entry -> model.isOwn(entry) && entry.kind().isPerson())
                .findFirst()
                .orElse(null);
        own = person;
        changeOwn.setDisable(person == null);
        remembered.setDisable(person == null);
        remembered.setSelected(person != null && person.keychains() > 0 && model.isRememberedBy(keychain));
    }

    private void forgetInKeychain() {
        PasswordField passphrase = Inputs.secret("Your passphrase");
        context.modal("Stop unlocking with the keychain")
                .text(
                        "Your key is locked anew, so that what any keychain holds is worthless. Your passphrase stays the same.")
                .required(passphrase)
                .onClosed(this::refresh)
                .submit(
                        "Stop using the keychain",
                        () -> {
                            Credential own = Credential.passphrase(Inputs.take(passphrase));
                            return progress -> {
                                try (own) {
                                    return model.forget(keychain, own);
                                }
                            };
                        },
                        deleted -> context.toast(
                                deleted
                                        ? "No keychain can unlock as you any more."
                                        : "No keychain can unlock as you any more. This one did not answer, so delete its Memwarden entry yourself."));
    }

    private void rememberInKeychain() {
        context.run(
                "Asking the keychain",
                Work.of(() -> model.remember(keychain)),
                done -> context.toast("The keychain will unlock this vault."),
                fault -> {
                    context.fail(fault);
                    refresh();
                });
    }

    private Badge state(KeyInfo entry) {
        if (entry.revoked()) {
            return new Badge(Tone.NEUTRAL, "Revoked");
        }
        return model.isOwn(entry) ? new Badge(Tone.ACCENT, "You") : new Badge(Tone.SUCCESS, "In use");
    }
}
