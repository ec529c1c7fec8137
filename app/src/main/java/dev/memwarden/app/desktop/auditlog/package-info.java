/** The Audit log page: filter the log, verify its chain, export it. */
@NullMarked
package dev.memwarden.app.desktop.auditlog;

import org.jspecify.annotations.NullMarked;
