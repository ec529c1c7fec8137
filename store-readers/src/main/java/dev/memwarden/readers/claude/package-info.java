/** Claude Code's transcripts and Claude.ai's export. */
@NullMarked
package dev.memwarden.readers.claude;

import org.jspecify.annotations.NullMarked;
