/** Notes, rules and skills in Markdown. */
@NullMarked
package dev.memwarden.readers.markdown;

import org.jspecify.annotations.NullMarked;
