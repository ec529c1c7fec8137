package dev.memwarden.app.desktop.working;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Working page. */
public final class WorkingPage implements Page {
    private final Node view = Ui.page(PageId.WORKING, Ui.muted("Not built yet."));

    public WorkingPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
