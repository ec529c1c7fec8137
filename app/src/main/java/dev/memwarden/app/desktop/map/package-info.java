/** The Map page. */
@NullMarked
package dev.memwarden.app.desktop.map;

import org.jspecify.annotations.NullMarked;
