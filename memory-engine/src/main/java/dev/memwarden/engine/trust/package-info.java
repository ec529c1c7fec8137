/** The contract for detector plug-ins. Nothing here needs a vault. */
@NullMarked
package dev.memwarden.engine.trust;

import org.jspecify.annotations.NullMarked;
