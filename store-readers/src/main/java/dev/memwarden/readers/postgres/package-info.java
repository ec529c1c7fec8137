/** A PostgreSQL server, the only thing that Memwarden connects to. */
@NullMarked
package dev.memwarden.readers.postgres;

import org.jspecify.annotations.NullMarked;
