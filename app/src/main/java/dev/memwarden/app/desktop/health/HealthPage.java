package dev.memwarden.app.desktop.health;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Health page. */
public final class HealthPage implements Page {
    private final Node view = Ui.page(PageId.HEALTH, Ui.muted("Not built yet."));

    public HealthPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
