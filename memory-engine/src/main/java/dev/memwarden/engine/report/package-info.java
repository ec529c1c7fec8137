/** What leaves the vault as a document: the audit report, the PDF kit that it is set with, and CSV for spreadsheets. */
@NullMarked
package dev.memwarden.engine.report;

import org.jspecify.annotations.NullMarked;
