/** Searches a whole vault for one subject. */
@NullMarked
package dev.memwarden.engine.privacy.search;

import org.jspecify.annotations.NullMarked;
