package dev.memwarden.app.desktop.kit.page;

import javafx.scene.Node;

/** One view of an open vault. It is built when first shown and dropped, with all that it holds, when the vault locks. */
public interface Page {
    /** The page's root, the same node at every call. */
    Node view();

    /**
     * Starts loading what the page shows, keeping the selection and whatever was typed. Called each time the page comes
     * into view, and while it is in view whenever any process changes the vault.
     */
    void refresh();

    /** Turns to what another page sent the user here for. {@link #refresh} follows. */
    default void show(Focus focus) {}

    /** Whether what it shows changes with time alone, so that it should be refreshed every few seconds. */
    default boolean followsClock() {
        return false;
    }
}
