package dev.memwarden.app.desktop.kit.text;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.InvalidPathException;
import java.util.Arrays;

/** Puts faults into words for people: no stack trace or internal name reaches the window. */
public final class Faults {
    /** What is said of a fault that is a bug of ours. */
    public static final String UNEXPECTED = "Something unexpected went wrong, and that step was not finished. Try it"
            + " again. If it fails again, verify the vault on the Health page.";

    private static final System.Logger LOG = System.getLogger(Faults.class.getName());

    private Faults() {}

    public static String describe(Throwable fault) {
        if (fault instanceof VaultException known) {
            return Texts.visible(known.getMessage());
        }
        if (fault instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return describe(unchecked.getCause());
        }
        if (fault instanceof IOException refused) {
            return "The file could not be used: " + PrivateFiles.describe(refused) + ".";
        }
        if (fault instanceof InvalidPathException) {
            return "That is not a name that a file or folder can have.";
        }
        if (fault instanceof OutOfMemoryError) {
            return "There was not enough memory for that step. Narrow it down and try again.";
        }
        // The message is left out of the log, since a library's may quote what it was given.
        LOG.log(Level.ERROR, "{0} at {1}", fault.getClass().getName(), Arrays.toString(fault.getStackTrace()));
        return UNEXPECTED;
    }

    public static boolean isCancellation(Throwable fault) {
        return fault instanceof VaultException known && known.reason() == VaultException.Reason.CANCELLED;
    }
}
