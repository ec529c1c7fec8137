/** The files that leave a vault, and the one rule for what they may replace. */
@NullMarked
package dev.memwarden.engine.files;

import org.jspecify.annotations.NullMarked;
