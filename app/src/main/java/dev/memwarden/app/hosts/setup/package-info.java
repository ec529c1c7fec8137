/** Connects and disconnects hosts: their key files, and edits that keep all else in their configuration. */
@NullMarked
package dev.memwarden.app.hosts.setup;

import org.jspecify.annotations.NullMarked;
