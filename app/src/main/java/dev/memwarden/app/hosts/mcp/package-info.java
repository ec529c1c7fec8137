/** MCP on standard input and output: the official SDK's server behind a transport that survives its hosts. */
@NullMarked
package dev.memwarden.app.hosts.mcp;

import org.jspecify.annotations.NullMarked;
