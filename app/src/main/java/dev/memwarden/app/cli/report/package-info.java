/** Commands that list the audit log, and that write and verify the audit report. */
@NullMarked
package dev.memwarden.app.cli.report;

import org.jspecify.annotations.NullMarked;
