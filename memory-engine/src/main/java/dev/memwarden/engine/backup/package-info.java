/** Encrypted backups, restoring them, and the register of a vault's whole copies. */
@NullMarked
package dev.memwarden.engine.backup;

import org.jspecify.annotations.NullMarked;
