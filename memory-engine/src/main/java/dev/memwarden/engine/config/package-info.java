/** Reads {@code memory_config.yaml}. */
@NullMarked
package dev.memwarden.engine.config;

import org.jspecify.annotations.NullMarked;
