package dev.memwarden.app.desktop.hosts;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Hosts page. */
public final class HostsPage implements Page {
    private final Node view = Ui.page(PageId.HOSTS, Ui.muted("Not built yet."));

    public HostsPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
