/** What stands behind {@link dev.memwarden.engine.MemoryProvider}: an agent's reads and writes, inside its scope. */
@NullMarked
package dev.memwarden.engine.provider;

import org.jspecify.annotations.NullMarked;
