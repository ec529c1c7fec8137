package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.Trace;

/**
 * What a raw search showed in one import.
 *
 * @param importId its {@link SourceInfo#id}
 * @param name the path of the file, or the server's address
 */
public record SourceTrace(String importId, String name, Trace trace) {
    public boolean isFind() {
        return trace.kind() != Trace.Kind.UNREACHED;
    }
}
