/** The Time travel page. */
@NullMarked
package dev.memwarden.app.desktop.timetravel;

import org.jspecify.annotations.NullMarked;
