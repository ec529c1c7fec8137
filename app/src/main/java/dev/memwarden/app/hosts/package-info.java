/** What lets desktop agent hosts use the vault: the MCP server, Claude Code's hooks and the set-up of each host. */
@NullMarked
package dev.memwarden.app.hosts;

import org.jspecify.annotations.NullMarked;
