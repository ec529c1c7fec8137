/** The register of data subjects' requests, with their deadlines. */
@NullMarked
package dev.memwarden.engine.privacy.requests;

import org.jspecify.annotations.NullMarked;
