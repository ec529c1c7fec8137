/** Erases a subject, checks the bytes, and finishes what a crash or a restore left undone. */
@NullMarked
package dev.memwarden.engine.privacy.erasure;

import org.jspecify.annotations.NullMarked;
