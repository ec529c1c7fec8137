package dev.memwarden.app.desktop.recall;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Recall lab page. */
public final class RecallLabPage implements Page {
    private final Node view = Ui.page(PageId.RECALL_LAB, Ui.muted("Not built yet."));

    public RecallLabPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
