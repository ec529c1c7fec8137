/** OpenClaw's files. */
@NullMarked
package dev.memwarden.readers.openclaw;

import org.jspecify.annotations.NullMarked;
