/** The second-officer rule: what takes two officers, and the proposals that wait for the second. */
@NullMarked
package dev.memwarden.engine.approval;

import org.jspecify.annotations.NullMarked;
