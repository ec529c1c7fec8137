/** The command line. A command parses, calls the engine and prints; each area's commands have a subpackage. */
@NullMarked
package dev.memwarden.app.cli;

import org.jspecify.annotations.NullMarked;
