/** The desktop workbench: {@link dev.memwarden.app.desktop.Desktop} opens it, and each page has a package. */
@NullMarked
package dev.memwarden.app.desktop;

import org.jspecify.annotations.NullMarked;
