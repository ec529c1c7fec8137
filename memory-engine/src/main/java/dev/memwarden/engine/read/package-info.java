/** The one read path: what an agent may see, and the log of what it was served. */
@NullMarked
package dev.memwarden.engine.read;

import org.jspecify.annotations.NullMarked;
