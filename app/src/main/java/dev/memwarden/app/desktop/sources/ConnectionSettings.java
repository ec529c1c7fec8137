package dev.memwarden.app.desktop.sources;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;

/** The setting that forbids the one connection that the product can make. */
public final class ConnectionSettings implements Page {

    private final SourcesModel model;
    private final Loader loader;
    private final CheckBox forbid = Inputs.check("Forbid connections to databases", false);
    private final Node view;

    public ConnectionSettings(PageContext context, SourcesModel model) {

        this.model = model;
        this.loader = new Loader(context);
        forbid.setOnAction(clicked -> {
            boolean allowed = !forbid.isSelected();
            context.change(
                    () -> model.allowConnections(allowed),
                    allowed ? "Connections are allowed." : "Connections are forbidden.");
        });
        view = Ui.scroll(Ui.card(
                "Connections",
                Ui.paragraph(
                        "Memwarden connects to nothing but a PostgreSQL server that an officer names, and only to import, sync"
                                + " or erase there. With this setting it does not even do that, from the window or from the command line."),
                context.forOfficer(forbid)));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        loader.load(model::connectionsAllowed, allowed -> forbid.setSelected(!allowed));
    }
}
