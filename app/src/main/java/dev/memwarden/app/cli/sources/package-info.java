/** The commands that import, audit, sync and erase other systems' memory. */
@NullMarked
package dev.memwarden.app.cli.sources;

import org.jspecify.annotations.NullMarked;
