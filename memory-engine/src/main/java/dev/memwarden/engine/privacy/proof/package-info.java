/** Certificates of erasure, as signed JSON. */
@NullMarked
package dev.memwarden.engine.privacy.proof;

import org.jspecify.annotations.NullMarked;
