package dev.memwarden.app.desktop.memories;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Memories page. */
public final class MemoriesPage implements Page {
    private final Node view = Ui.page(PageId.MEMORIES, Ui.muted("Not built yet."));

    public MemoriesPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
