/** The Hosts page. */
@NullMarked
package dev.memwarden.app.desktop.hosts;

import org.jspecify.annotations.NullMarked;
