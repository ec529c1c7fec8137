/** The hash-chained record of what was done to a vault, and by whom. */
@NullMarked
package dev.memwarden.engine.audit;

import org.jspecify.annotations.NullMarked;
