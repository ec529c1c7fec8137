/** The MCP reference memory server's graph. */
@NullMarked
package dev.memwarden.readers.mcp;

import org.jspecify.annotations.NullMarked;
