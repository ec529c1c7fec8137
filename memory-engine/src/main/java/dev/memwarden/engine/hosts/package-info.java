/** The agent hosts that are connected to a vault, and the graph that an agent keeps through their tools. */
@NullMarked
package dev.memwarden.engine.hosts;

import org.jspecify.annotations.NullMarked;
