/** Reads from wording alone whether a later statement replaces an earlier one. It never sees a vault. */
@NullMarked
package dev.memwarden.engine.corrections;

import org.jspecify.annotations.NullMarked;
