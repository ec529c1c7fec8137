/** Letters to people and recipients, and the Article 30 record, from templates in several languages. */
@NullMarked
package dev.memwarden.app.documents.letters;

import org.jspecify.annotations.NullMarked;
