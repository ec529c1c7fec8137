/** The Recall lab page. */
@NullMarked
package dev.memwarden.app.desktop.recall;

import org.jspecify.annotations.NullMarked;
