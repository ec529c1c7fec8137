/** How good the extracted facts and the learned keep policy are. */
@NullMarked
package dev.memwarden.benchmarks.knowledge;

import org.jspecify.annotations.NullMarked;
