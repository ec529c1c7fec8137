/** Whether writes are getting through: the probe, counts and latencies, incidents and alerts. */
@NullMarked
package dev.memwarden.engine.health;

import org.jspecify.annotations.NullMarked;
