/** Reads, searches and erases in other systems' stores. It sees values and the engine's connector package, never a vault. */
@NullMarked
package dev.memwarden.readers;

import org.jspecify.annotations.NullMarked;
