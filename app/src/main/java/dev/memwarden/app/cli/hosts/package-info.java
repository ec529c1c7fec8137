/** Commands that connect agent hosts, and those that a connected host runs. */
@NullMarked
package dev.memwarden.app.cli.hosts;

import org.jspecify.annotations.NullMarked;
