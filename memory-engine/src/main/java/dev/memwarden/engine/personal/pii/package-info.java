/** Finds personal data in text, with no vault and no model. */
@NullMarked
package dev.memwarden.engine.personal.pii;

import org.jspecify.annotations.NullMarked;
