/** What a format is, and the steps that formats share. */
@NullMarked
package dev.memwarden.readers.format;

import org.jspecify.annotations.NullMarked;
