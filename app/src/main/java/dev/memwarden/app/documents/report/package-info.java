/** The audit report and its signed twin. */
@NullMarked
package dev.memwarden.app.documents.report;

import org.jspecify.annotations.NullMarked;
