package dev.memwarden.app.hosts.resident;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** One message between a client and the resident. */
record Frame(Kind kind, byte[][] parts) {
    /** The first three never change, so that any build can end any other's resident. */
    enum Kind {
        /** The resident speaks first: see {@link Greeting}. */
        GREETING('G'),
        STOP('S'),
        /** It has made room for the next resident. The connection ends when it does. */
        STOPPING('s'),
        /** The key, the arguments, the environment, a hook's input, and whether the session began elsewhere. */
        CALL('C'),
        /** A line of MCP: its number, its bytes, its true length, and whether an earlier resident began on it. */
        LINE('L'),
        /** The host has closed its input, and whether it did so before any call was answered. */
        END('E'),
        /** The line of that number is about to use the vault. */
        BEGUN('b'),
        /** The line of that number is dealt with, and its reply, which may be empty. */
        FINISHED('f'),
        /** For standard error. */
        NOTE('n'),
        /** The exit status, and a hook's output. */
        EXIT('x');

        final byte code;

        Kind(char code) {
            this.code = (byte) code;
        }

        static Kind of(byte code) throws IOException {
            for (Kind kind : values()) {
                if (kind.code == code) {
                    return kind;
                }
            }
            throw new IOException("That is no frame");
        }
    }

    /** Each part is bytes, or is sent as text. */
    static Frame of(Kind kind, Object... parts) {
        byte[][] bytes = new byte[parts.length][];
        for (int at = 0; at < parts.length; at++) {
            bytes[at] =
                    parts[at] instanceof byte[] raw ? raw : parts[at].toString().getBytes(StandardCharsets.UTF_8);
        }
        return new Frame(kind, bytes);
    }

    byte[] bytes(int part) throws IOException {
        if (part >= parts.length) {
            throw new IOException("A frame lacks a part");
        }
        return parts[part];
    }

    String text(int part) throws IOException {
        return new String(bytes(part), StandardCharsets.UTF_8);
    }

    boolean flag(int part) throws IOException {
        return Boolean.parseBoolean(text(part));
    }

    long number(int part) throws IOException {
        try {
            return Long.parseLong(text(part));
        } catch (NumberFormatException e) {
            throw new IOException("A frame's number is none", e);
        }
    }
}
