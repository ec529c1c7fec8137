/** Plain records, and any table whose columns are mapped. */
@NullMarked
package dev.memwarden.readers.table;

import org.jspecify.annotations.NullMarked;
