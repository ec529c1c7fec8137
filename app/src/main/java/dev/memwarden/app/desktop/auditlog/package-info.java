/** The Audit log page. */
@NullMarked
package dev.memwarden.app.desktop.auditlog;

import org.jspecify.annotations.NullMarked;
