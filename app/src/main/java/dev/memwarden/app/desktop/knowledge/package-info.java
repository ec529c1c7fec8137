/** The Knowledge page. */
@NullMarked
package dev.memwarden.app.desktop.knowledge;

import org.jspecify.annotations.NullMarked;
