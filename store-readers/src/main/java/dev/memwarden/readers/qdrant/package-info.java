/** Qdrant in local mode, whichever program wrote its files. */
@NullMarked
package dev.memwarden.readers.qdrant;

import org.jspecify.annotations.NullMarked;
