/** The Trust page. */
@NullMarked
package dev.memwarden.app.desktop.trust;

import org.jspecify.annotations.NullMarked;
