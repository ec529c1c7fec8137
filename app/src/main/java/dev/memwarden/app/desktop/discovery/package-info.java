/** Finds the agent memory on this computer, and audits it. */
@NullMarked
package dev.memwarden.app.desktop.discovery;

import org.jspecify.annotations.NullMarked;
