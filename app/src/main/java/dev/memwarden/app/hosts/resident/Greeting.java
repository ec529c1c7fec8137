package dev.memwarden.app.hosts.resident;

import java.io.File;
import java.io.IOException;

/**
 * What a resident tells whoever connects, before any key is proved. Parts are only ever added at the end.
 *
 * @param build when its program was built, in epoch milliseconds
 * @param vault the real path of its vault, since a copied vault names the original's socket
 */
record Greeting(long protocol, long build, String vault, long pid, long startedMillis, String version) {
    /** Rises when the frames after the greeting change. */
    static final long PROTOCOL = 1;

    /** When the program that is now at this JVM's class path was built; 0 if it has gone. */
    static long installedBuild() {
        String path = System.getProperty("java.class.path");
        int end = path.indexOf(File.pathSeparatorChar);
        return new File(end < 0 ? path : path.substring(0, end)).lastModified();
    }

    static Greeting of(Frame frame) throws IOException {
        return new Greeting(
                frame.number(0), frame.number(1), frame.text(2), frame.number(3), frame.number(4), frame.text(5));
    }

    Frame frame() {
        return Frame.of(Frame.Kind.GREETING, protocol, build, vault, pid, startedMillis, version);
    }
}
