/** Data subjects' rights: requests, erasure with proof, suppression, holds, retention and the inventory. */
@NullMarked
package dev.memwarden.engine.privacy;

import org.jspecify.annotations.NullMarked;
