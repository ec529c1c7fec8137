/** Sets A4 documents. */
@NullMarked
package dev.memwarden.app.documents.pdf;

import org.jspecify.annotations.NullMarked;
