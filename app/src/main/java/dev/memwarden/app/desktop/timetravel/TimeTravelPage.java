package dev.memwarden.app.desktop.timetravel;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Time travel page. */
public final class TimeTravelPage implements Page {
    private final Node view = Ui.page(PageId.TIME_TRAVEL, Ui.muted("Not built yet."));

    public TimeTravelPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
