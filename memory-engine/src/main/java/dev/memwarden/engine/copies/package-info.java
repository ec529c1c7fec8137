/** The register of a vault's backups and other whole copies, and their upkeep after an erasure or a rotation. */
@NullMarked
package dev.memwarden.engine.copies;

import org.jspecify.annotations.NullMarked;
