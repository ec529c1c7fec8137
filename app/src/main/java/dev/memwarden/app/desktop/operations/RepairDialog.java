package dev.memwarden.app.desktop.operations;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.page.Screen;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.backup.Repaired;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.PasswordField;

/** Salvages a damaged vault into a new folder. */
public final class RepairDialog {
    private static final String CHOOSE = "Choose an empty folder for the new vault";

    private RepairDialog() {}

    static void ofOpenVault(PageContext context, OperationsModel model) {
        context.files()
                .folder(CHOOSE)
                .ifPresent(target -> modal(context, target)
                        .submit(
                                "Repair",
                                () -> progress -> model.repair(target, progress),
                                repaired -> report(context, repaired).show()));
    }

    /** For a vault that will not open. {@code then} gets the new vault's folder once the user has read the result. */
    public static void of(Screen screen, OperationsModel.Closed closed, Consumer<Path> then) {
        screen.files().folder(CHOOSE).ifPresent(target -> {
            PasswordField secret = Inputs.secret("Passphrase or recovery key");
            modal(screen, target)
                    .required(secret)
                    .submit(
                            "Repair",
                            () -> {
                                Credential credential = Credential.passphrase(Inputs.take(secret));
                                return progress -> {
                                    try (credential) {
                                        return closed.repair(credential, target, progress);
                                    }
                                };
                            },
                            repaired -> report(screen, repaired)
                                    .onClosed(() -> then.accept(target))
                                    .show());
        });
    }

    private static Modal modal(Screen screen, Path target) {
        return screen.modal("Repair into a new vault")
                .text("Every memory that is readable and matches its seal is copied, and the indexes are built again. "
                        + "The damaged vault stays where it is. Hosts wait meanwhile.")
                .add(Ui.muted("Into: " + target));
    }

    private static Modal report(Screen screen, Repaired repaired) {
        Modal result = screen.modal("Repair finished").text(Messages.repaired(repaired));
        repaired.verification().problems().stream()
                .limit(5)
                .forEach(problem -> result.add(Ui.banner(Tone.DANGER, problem.message())));
        return result.text("Open the new vault with the same passphrase, and point your hosts at it. "
                + Messages.DELETE_THE_DAMAGED_VAULT);
    }
}
