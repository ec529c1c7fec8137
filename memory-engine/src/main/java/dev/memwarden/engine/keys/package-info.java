/** Key slots, the keyring that they protect, and documents signed with the vault's key. */
@NullMarked
package dev.memwarden.engine.keys;

import org.jspecify.annotations.NullMarked;
