/** The Health page. */
@NullMarked
package dev.memwarden.app.desktop.health;

import org.jspecify.annotations.NullMarked;
