package dev.memwarden.engine.personal.subject;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.regex.Pattern;

/** Finds the subject's objects in JSON, as a tool returns it. */
final class JsonRecords {
    private static final Pattern START = Pattern.compile("\\s*+(?:\\[\\s*+)?\\{\\s*+\"");

    /** An object or a list that has begun. */
    private static final class Open {
        final int start;
        final boolean list;
        boolean named;
        int objects;
        int objectsCut;

        Open(int start, boolean list) {
            this.start = start;
            this.list = list;
        }
    }

    private JsonRecords() {}

    static boolean isJson(String text) {
        return START.matcher(text).lookingAt();
    }

    /** Marks each record of a list that names the subject, or else everything. Returns whether other records remain. */
    static boolean cut(String text, BitSet named, BitSet cut) {
        Deque<Open> open = new ArrayDeque<>();
        Open whole = new Open(0, true);
        open.push(whole);
        boolean quoted = false;
        boolean others = false;
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            open.element().named |= named.get(at);
            if (quoted && unit == '\\') {
                at++;
            } else if (unit == '"') {
                quoted = !quoted;
            } else if (!quoted && (unit == '{' || unit == '[')) {
                open.push(new Open(at, unit == '['));
            } else if (!quoted && (unit == '}' || unit == ']') && open.size() > 1) {
                Open closed = open.pop();
                Open parent = open.element();
                boolean record = !closed.list && parent.list;
                parent.objects += record ? 1 : 0;
                if (record && closed.named) {
                    cut.set(closed.start, at + 1);
                    parent.objectsCut++;
                }
                boolean shared = closed.objectsCut > 0 && closed.objects > closed.objectsCut;
                others |= shared;
                parent.named |= !record && (closed.named || (closed.objectsCut > 0 && !shared));
            }
        }
        if (open.stream().anyMatch(unfinished -> unfinished.named)) {
            cut.set(0, text.length());
            return false;
        }
        return others || (whole.objectsCut > 0 && whole.objects > whole.objectsCut);
    }
}
