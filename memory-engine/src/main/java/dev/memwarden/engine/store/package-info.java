/** The encrypted database: connections, locks across processes, migrations, and the rows of every memory. */
@NullMarked
package dev.memwarden.engine.store;

import org.jspecify.annotations.NullMarked;
