/** The review of what a person is given in answer to a request for access, and what is held back for others' sake. */
@NullMarked
package dev.memwarden.engine.privacy.disclosure;

import org.jspecify.annotations.NullMarked;
