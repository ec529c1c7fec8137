/** Finds personal data in text, with no vault and no model. */
@NullMarked
package dev.memwarden.engine.privacy.pii;

import org.jspecify.annotations.NullMarked;
