/** Recognises one person in text, however their name, address or number is written. */
@NullMarked
package dev.memwarden.engine.personal.subject;

import org.jspecify.annotations.NullMarked;
