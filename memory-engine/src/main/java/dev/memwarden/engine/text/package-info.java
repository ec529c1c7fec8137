/** What every area needs of text: showing it safely, folding it, and finding its sentences and dates. */
@NullMarked
package dev.memwarden.engine.text;

import org.jspecify.annotations.NullMarked;
