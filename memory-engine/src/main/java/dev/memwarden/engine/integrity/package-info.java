/** Finds what was damaged or changed behind the engine's back, and salvages what is left. */
@NullMarked
package dev.memwarden.engine.integrity;

import org.jspecify.annotations.NullMarked;
