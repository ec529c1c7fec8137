/** Claude Code's hooks: context at each prompt, and a record of the conversation that survives missed events. */
@NullMarked
package dev.memwarden.app.hosts.hook;

import org.jspecify.annotations.NullMarked;
