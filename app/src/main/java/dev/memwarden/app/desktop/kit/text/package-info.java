/** Numbers, times, faults and untrusted text as the window shows them. */
@NullMarked
package dev.memwarden.app.desktop.kit.text;

import org.jspecify.annotations.NullMarked;
