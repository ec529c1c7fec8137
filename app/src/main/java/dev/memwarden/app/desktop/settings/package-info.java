/** The Settings page, which gathers the sections that each area provides. */
@NullMarked
package dev.memwarden.app.desktop.settings;

import org.jspecify.annotations.NullMarked;
