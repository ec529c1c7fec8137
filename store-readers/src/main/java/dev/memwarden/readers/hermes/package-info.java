/** The Hermes agent's notes and conversations. */
@NullMarked
package dev.memwarden.readers.hermes;

import org.jspecify.annotations.NullMarked;
