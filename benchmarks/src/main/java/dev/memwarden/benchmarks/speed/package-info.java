/** Speed and memory, beside unencrypted peers on the same data and model. */
@NullMarked
package dev.memwarden.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
