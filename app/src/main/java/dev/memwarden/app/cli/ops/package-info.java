/** Commands that keep a vault running: health, verification, repair, backups and keys. */
@NullMarked
package dev.memwarden.app.cli.ops;

import org.jspecify.annotations.NullMarked;
