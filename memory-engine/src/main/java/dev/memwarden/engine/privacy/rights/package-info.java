/** The rights beside erasure, and the duties that go with them: holds, retention and the inventory. */
@NullMarked
package dev.memwarden.engine.privacy.rights;

import org.jspecify.annotations.NullMarked;
