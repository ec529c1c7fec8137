/** The Threats page: the review queue, blocked changes, and the history of undos. */
@NullMarked
package dev.memwarden.app.desktop.threats;

import org.jspecify.annotations.NullMarked;
