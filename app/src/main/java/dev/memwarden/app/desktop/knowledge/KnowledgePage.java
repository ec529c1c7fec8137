package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Knowledge page. */
public final class KnowledgePage implements Page {
    private final Node view = Ui.page(PageId.KNOWLEDGE, Ui.muted("Not built yet."));

    public KnowledgePage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
