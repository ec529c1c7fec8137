/** The Overview page, which says what needs attention now, and the dialog for the audit report. */
@NullMarked
package dev.memwarden.app.desktop.overview;

import org.jspecify.annotations.NullMarked;
