/** The durable queue of background work. */
@NullMarked
package dev.memwarden.engine.jobs;

import org.jspecify.annotations.NullMarked;
