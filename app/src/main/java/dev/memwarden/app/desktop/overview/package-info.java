/** The Overview page. */
@NullMarked
package dev.memwarden.app.desktop.overview;

import org.jspecify.annotations.NullMarked;
