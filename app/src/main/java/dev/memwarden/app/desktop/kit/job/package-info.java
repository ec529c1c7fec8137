/** Work that runs off the UI thread. */
@NullMarked
package dev.memwarden.app.desktop.kit.job;

import org.jspecify.annotations.NullMarked;
