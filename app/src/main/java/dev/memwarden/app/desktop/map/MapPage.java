package dev.memwarden.app.desktop.map;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Map page. */
public final class MapPage implements Page {
    private final Node view = Ui.page(PageId.MAP, Ui.muted("Not built yet."));

    public MapPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
