/** Removes records from other systems' files and databases, all or nothing. It knows nothing of the vault. */
@NullMarked
package dev.memwarden.engine.sources.erase;

import org.jspecify.annotations.NullMarked;
