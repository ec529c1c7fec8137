/** Certificates of erasure, as signed JSON and as PDF. */
@NullMarked
package dev.memwarden.engine.privacy.proof;

import org.jspecify.annotations.NullMarked;
