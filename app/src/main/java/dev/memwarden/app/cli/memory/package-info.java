/** Creating a vault, and reading and editing its memories. */
@NullMarked
package dev.memwarden.app.cli.memory;

import org.jspecify.annotations.NullMarked;
