/** The window around the pages: its sidebar, commands and status bar, and its way from locked to open and back. */
@NullMarked
package dev.memwarden.app.desktop.shell;

import org.jspecify.annotations.NullMarked;
