package dev.memwarden.app.desktop.auditlog;

import dev.memwarden.app.desktop.kit.Page;
import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import javafx.scene.Node;

/** The Audit log page. */
public final class AuditLogPage implements Page {
    private final Node view = Ui.page(PageId.AUDIT_LOG, Ui.muted("Not built yet."));

    public AuditLogPage(PageContext context) {}

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {}
}
