/** What a reader of another system's store gives the engine. It never sees a vault. */
@NullMarked
package dev.memwarden.engine.connector;

import org.jspecify.annotations.NullMarked;
