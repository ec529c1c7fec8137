/** The sample vault. Every person, firm, address and number in it is invented. */
@NullMarked
package dev.memwarden.app.sample;

import org.jspecify.annotations.NullMarked;
