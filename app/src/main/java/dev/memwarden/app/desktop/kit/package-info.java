/** What pages are made of: their contract and context, background work, dialogs, tables, charts and safe text. */
@NullMarked
package dev.memwarden.app.desktop.kit;

import org.jspecify.annotations.NullMarked;
