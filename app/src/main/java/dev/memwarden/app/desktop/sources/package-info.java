/** The Sources page. */
@NullMarked
package dev.memwarden.app.desktop.sources;

import org.jspecify.annotations.NullMarked;
