/** The desktop workbench, the command line and the host adapters: thin layers over the engine's public API. */
@NullMarked
package dev.memwarden.app;

import org.jspecify.annotations.NullMarked;
