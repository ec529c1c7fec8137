/** Open WebUI's database, with its uploads and its copies in Chroma. */
@NullMarked
package dev.memwarden.readers.openwebui;

import org.jspecify.annotations.NullMarked;
