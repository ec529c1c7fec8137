/**
 * The memory engine's public API. Start at {@link dev.memwarden.engine.Vault} to govern memory, or at
 * {@link dev.memwarden.engine.MemoryProvider} to give it to an agent.
 *
 * <p>Everything here, and each type marked {@link dev.memwarden.engine.Api} in a subpackage, keeps working in later
 * releases. Other public classes are public only so that the engine's packages can reach each other.
 */
@NullMarked
package dev.memwarden.engine;

import org.jspecify.annotations.NullMarked;
