package dev.memwarden.app.desktop.sources;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.sources.Locator;
import dev.memwarden.readers.postgres.PostgresAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;

/** Asks for a PostgreSQL server. Nothing connects until the officer presses Connect. */
final class ServerDialog {
    private static final Map<String, String> TLS = Map.of(
            "",
            "Verify any remote server",
            "prefer",
            "Use it where offered, unverified",
            "require",
            "Require it, unverified",
            "verify-ca",
            "Require it, and check the authority",
            "verify-full",
            "Require it, and check the server's name",
            "disable",
            "Do not use it");

    private record Reached(Locator locator, List<String> tables) {}

    private ServerDialog() {}

    static void open(PageContext context, SourcesModel model) {
        TextField host = Inputs.text("Host");
        Spinner<Integer> port = Inputs.number("Port", 1, 65_535, PostgresAddress.DEFAULT_PORT);
        TextField database = Inputs.text("Database");
        TextField user = Inputs.text("Database user");
        PasswordField password = Inputs.secret("Password");
        ComboBox<String> tls = Inputs.choice(
                "Encryption (TLS)",
                Stream.concat(Stream.of(""), PostgresAddress.SSL_MODES.stream()).toList(),
                mode -> TLS.getOrDefault(mode, mode));
        TextField authority = Inputs.text("Authority's certificate file");
        authority.setPromptText("If it is not a public one");
        context.modal("Read from PostgreSQL")
                .width(600)
                .text(
                        "This is the only connection that Memwarden ever makes. The password is kept inside the encrypted vault.")
                .add(
                        Ui.evenRow(Inputs.labelled(host), Inputs.labelled(port), Inputs.labelled(database)),
                        Ui.evenRow(Inputs.labelled(user), Inputs.labelled(password)),
                        Ui.evenRow(Inputs.labelled(tls), Inputs.labelled(authority)))
                .submit(
                        "Connect",
                        () -> {
                            PostgresAddress address = new PostgresAddress(
                                    host.getText().strip(),
                                    port.getValue(),
                                    database.getText().strip(),
                                    user.getText().strip(),
                                    tls.getValue(),
                                    authority.getText().strip(),
                                    "");
                            Locator locator = Locator.ofServer(address.toString(), Inputs.take(password));
                            return progress -> new Reached(locator, model.tablesOf(locator));
                        },
                        reached -> new PreviewDialog(
                                        context,
                                        model,
                                        database.getText().strip(),
                                        reached.locator,
                                        reached.tables,
                                        () -> {})
                                .show());
    }
}
