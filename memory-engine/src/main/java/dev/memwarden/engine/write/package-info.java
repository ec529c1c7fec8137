/** The one write path, which imports, hosts, consolidation and the officer's edits all take. */
@NullMarked
package dev.memwarden.engine.write;

import org.jspecify.annotations.NullMarked;
