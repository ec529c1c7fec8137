package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Privacy page. */
public final class PrivacyPage implements Page {
    private final Node view = Ui.page(PageId.PRIVACY, Ui.muted("Not built yet."));

    public PrivacyPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
