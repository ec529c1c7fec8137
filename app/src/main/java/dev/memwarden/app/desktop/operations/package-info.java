/** The settings for keys, backups and integrity, and the system's keychain. */
@NullMarked
package dev.memwarden.app.desktop.operations;

import org.jspecify.annotations.NullMarked;
