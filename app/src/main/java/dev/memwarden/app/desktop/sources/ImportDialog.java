package dev.memwarden.app.desktop.sources;

import dev.memwarden.app.desktop.kit.PageContext;
import dev.memwarden.app.desktop.kit.PageId;

/** Imports files. */
public final class ImportDialog {
    private ImportDialog() {}

    public static void open(PageContext context) {
        context.go(PageId.SOURCES);
    }
}
