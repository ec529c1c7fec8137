/** Removes records from other systems' files and databases, all or nothing. It knows nothing of the vault. */
@NullMarked
package dev.memwarden.readers.erase;

import org.jspecify.annotations.NullMarked;
