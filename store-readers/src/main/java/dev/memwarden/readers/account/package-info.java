/** Accounts for the text that a format did not read, and stores what nobody knows. */
@NullMarked
package dev.memwarden.readers.account;

import org.jspecify.annotations.NullMarked;
