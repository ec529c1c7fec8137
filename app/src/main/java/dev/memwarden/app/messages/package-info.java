/** Wording that the window and the command line share. */
@NullMarked
package dev.memwarden.app.messages;

import org.jspecify.annotations.NullMarked;
