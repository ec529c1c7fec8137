/** What stands before an open vault: first run, the recovery key, and unlocking. */
@NullMarked
package dev.memwarden.app.desktop.gate;

import org.jspecify.annotations.NullMarked;
