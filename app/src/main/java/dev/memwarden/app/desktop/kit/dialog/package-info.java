/** Dialogs inside the window, passing notes, and the system's file dialogs. */
@NullMarked
package dev.memwarden.app.desktop.kit.dialog;

import org.jspecify.annotations.NullMarked;
