/** The Memories page. */
@NullMarked
package dev.memwarden.app.desktop.memories;

import org.jspecify.annotations.NullMarked;
