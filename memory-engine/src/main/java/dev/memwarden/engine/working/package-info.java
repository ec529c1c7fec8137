/** Working and procedural memory: the turn buffer, core blocks, checkpoints, episodes and skills. */
@NullMarked
package dev.memwarden.engine.working;

import org.jspecify.annotations.NullMarked;
