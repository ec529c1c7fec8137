package dev.memwarden.app.desktop.sources;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Sources page. */
public final class SourcesPage implements Page {
    private final Node view = Ui.page(PageId.SOURCES, Ui.muted("Not built yet."));

    public SourcesPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
