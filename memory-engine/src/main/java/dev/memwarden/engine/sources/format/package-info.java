/** Other systems' formats, one class each, which turn a file or a database into drafts. None needs a vault. */
@NullMarked
package dev.memwarden.engine.sources.format;

import org.jspecify.annotations.NullMarked;
