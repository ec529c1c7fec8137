/** The tools that agents call, one class a set. They know nothing of the protocol that carries them. */
@NullMarked
package dev.memwarden.app.hosts.tools;

import org.jspecify.annotations.NullMarked;
