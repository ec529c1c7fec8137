/** Charts, each with its numbers in a table. */
@NullMarked
package dev.memwarden.app.desktop.kit.chart;

import org.jspecify.annotations.NullMarked;
