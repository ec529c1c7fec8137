package dev.memwarden.app.desktop.trust;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Trust page. */
public final class TrustPage implements Page {
    private final Node view = Ui.page(PageId.TRUST, Ui.muted("Not built yet."));

    public TrustPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
