package dev.memwarden.app.desktop.overview;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Overview page. */
public final class OverviewPage implements Page {
    private final Node view = Ui.page(PageId.OVERVIEW, Ui.muted("Not built yet."));

    public OverviewPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
