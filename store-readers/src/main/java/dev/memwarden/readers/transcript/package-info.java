/** What the logs that agent hosts keep in JSON have in common: how they are read, and how they are erased from. */
@NullMarked
package dev.memwarden.readers.transcript;

import org.jspecify.annotations.NullMarked;
