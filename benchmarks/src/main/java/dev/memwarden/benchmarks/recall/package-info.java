/** How often recall finds the turns that answer a question. */
@NullMarked
package dev.memwarden.benchmarks.recall;

import org.jspecify.annotations.NullMarked;
