/** What leaves the vault as a file for people: certificates, letters, access packages and CSV. The window and the command
 * line both use it, and it knows neither. */
@NullMarked
package dev.memwarden.app.documents;

import org.jspecify.annotations.NullMarked;
