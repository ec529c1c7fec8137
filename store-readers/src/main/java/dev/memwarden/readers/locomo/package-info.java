/** The LoCoMo data set. */
@NullMarked
package dev.memwarden.readers.locomo;

import org.jspecify.annotations.NullMarked;
