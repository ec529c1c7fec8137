/** Adds, revokes and rotates a vault's keys. */
@NullMarked
package dev.memwarden.engine.slots;

import org.jspecify.annotations.NullMarked;
