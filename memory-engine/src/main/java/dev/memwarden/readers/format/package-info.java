/** Other systems' formats, one class each, which turn a file or a database into drafts. None needs a vault. */
@NullMarked
package dev.memwarden.readers.format;

import org.jspecify.annotations.NullMarked;
