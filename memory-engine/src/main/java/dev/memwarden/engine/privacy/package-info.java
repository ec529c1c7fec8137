/** The privacy policy, the check of every write against it, and the register of holds and restrictions. */
@NullMarked
package dev.memwarden.engine.privacy;

import org.jspecify.annotations.NullMarked;
