/** What differs between Linux, macOS and Windows. */
@NullMarked
package dev.memwarden.app.platform;

import org.jspecify.annotations.NullMarked;
