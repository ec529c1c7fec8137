/** Mnemosyne's database. */
@NullMarked
package dev.memwarden.readers.mnemosyne;

import org.jspecify.annotations.NullMarked;
