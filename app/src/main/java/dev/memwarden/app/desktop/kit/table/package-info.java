/** Tables in the house style, of any length. */
@NullMarked
package dev.memwarden.app.desktop.kit.table;

import org.jspecify.annotations.NullMarked;
