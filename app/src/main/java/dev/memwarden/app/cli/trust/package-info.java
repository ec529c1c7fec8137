/** The commands that find poisoned memory and respond to it. */
@NullMarked
package dev.memwarden.app.cli.trust;

import org.jspecify.annotations.NullMarked;
