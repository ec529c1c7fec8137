/** Commands that recall memories and build a context, as an agent would. */
@NullMarked
package dev.memwarden.app.cli.recall;

import org.jspecify.annotations.NullMarked;
