package dev.memwarden.readers.format;

import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.readers.input.Input;
import java.util.function.Function;

/** How Memwarden erases from a file in some format, or why it does not. */
public sealed interface Erasing {
    /** For a copy that a system made of its memory. */
    Erasing EXPORT = new None("It is an export: the records have to go from the system that made it.");

    /** For a layout that many programs write. */
    Erasing UNKNOWN_PROGRAM = new None("Memwarden cannot tell which program keeps it, or what else that stores.");

    /** The function takes hold of a file on the disk. */
    record By(Function<Input, Eraser> eraser) implements Erasing {}

    /** The reason is a sentence for the officer, who gets a work list instead. */
    record None(String reason) implements Erasing {}
}
