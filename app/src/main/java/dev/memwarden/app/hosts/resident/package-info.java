/**
 * The process that keeps a vault open for its hosts, and the thin client that {@code hook} and {@code mcp} become.
 *
 * <p>A host waits for the client's JVM at every prompt. So {@link Client} and what it uses load no library, and on
 * their usual path have no lambda, stream or string concatenation, the first of which costs tens of milliseconds.
 */
@NullMarked
package dev.memwarden.app.hosts.resident;

import org.jspecify.annotations.NullMarked;
