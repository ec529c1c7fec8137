/** The Working page. */
@NullMarked
package dev.memwarden.app.desktop.working;

import org.jspecify.annotations.NullMarked;
