/** The Privacy page. */
@NullMarked
package dev.memwarden.app.desktop.privacy;

import org.jspecify.annotations.NullMarked;
