/** The commands for data subjects' rights. */
@NullMarked
package dev.memwarden.app.cli.privacy;

import org.jspecify.annotations.NullMarked;
