/** What happens to memory after it is stored: consolidation, summaries, heat and the archive. */
@NullMarked
package dev.memwarden.engine.lifecycle;

import org.jspecify.annotations.NullMarked;
