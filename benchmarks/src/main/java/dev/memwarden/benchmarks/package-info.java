/** Speed, quality and fault runs, one package an area. Not shipped. */
@NullMarked
package dev.memwarden.benchmarks;

import org.jspecify.annotations.NullMarked;
