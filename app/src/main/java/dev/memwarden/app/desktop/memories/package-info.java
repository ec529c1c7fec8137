/** The Memories page: one table over all tiers, its filters, the detail of a memory, and an officer's edits. */
@NullMarked
package dev.memwarden.app.desktop.memories;

import org.jspecify.annotations.NullMarked;
