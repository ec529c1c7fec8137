/** Opens a vault and holds its parts together. */
@NullMarked
package dev.memwarden.engine.wiring;

import org.jspecify.annotations.NullMarked;
