/** What a page is built on: its screen, its way to other pages, and loading off the UI thread. */
@NullMarked
package dev.memwarden.app.desktop.kit.page;

import org.jspecify.annotations.NullMarked;
