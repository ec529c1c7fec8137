package dev.memwarden.app.desktop.threats;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Threats page. */
public final class ThreatsPage implements Page {
    private final Node view = Ui.page(PageId.THREATS, Ui.muted("Not built yet."));

    public ThreatsPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
