/** The Threats page. */
@NullMarked
package dev.memwarden.app.desktop.threats;

import org.jspecify.annotations.NullMarked;
