package dev.memwarden.engine.personal.subject;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Marks the objects and values of JSON that are not the subject's. The JSON may break off, as a tool's output does. */
final class OthersInJson {
    /** A text, a number or the like, with the name of its field. */
    private record Value(String field, int start, int end) {}

    /** An object or a list. */
    private static final class Node {
        final String field;
        final int start;
        final boolean list;
        final List<Value> values = new ArrayList<>();
        final List<Node> children = new ArrayList<>();
        int end;

        Node(String field, int start, int end, boolean list) {
            this.field = field;
            this.start = start;
            this.end = end;
            this.list = list;
        }
    }

    private static final int DEEPEST = 200;

    private final String text;
    private final People.Marks marks;
    private final Set<String> ownIdentifiers;
    private final BitSet gone;

    private OthersInJson(String text, People.Marks marks, Set<String> ownIdentifiers, BitSet gone) {
        this.text = text;
        this.marks = marks;
        this.ownIdentifiers = ownIdentifiers;
        this.gone = gone;
    }

    /** @param theirAccount whether what is nobody's may stay */
    static void cut(String text, People.Marks marks, boolean theirAccount, Set<String> ownIdentifiers, BitSet gone) {
        OthersInJson reader = new OthersInJson(text, marks, ownIdentifiers, gone);
        reader.judge(reader.parse(), false, theirAccount);
    }

    private void judge(Node node, boolean underSubject, boolean keepsNobodys) {
        Value first = node.values.stream()
                .filter(value ->
                        !isRelation(value.field) && (has(marks.subject(), value) || has(marks.others(), value)))
                .findFirst()
                .orElse(null);
        boolean named = first != null && has(marks.subject(), first) && !node.list && !isProse(first);
        boolean theirs = named || (underSubject && first == null && !isRelation(node.field));
        boolean personal =
                first != null || isRelation(node.field) || node.values.stream().anyMatch(this::isPersonal);
        if (!theirs
                && (personal || !keepsNobodys)
                && marks.subject().get(node.start, node.end).isEmpty()) {
            gone.set(node.start, node.end);
            return;
        }
        for (Value value : node.values) {
            if (theirs ? isRelation(value.field) : (personal || !keepsNobodys) && !has(marks.subject(), value)) {
                gone.set(value.start, value.end);
            } else if (has(marks.others(), value) || isProse(value)) {
                boolean kept = (theirs || keepsNobodys) && !(personal && !theirs);
                new OthersInProse(
                                text,
                                marks,
                                kept ? ThirdParties.Voice.FETCHED : ThirdParties.Voice.OTHERS,
                                ownIdentifiers,
                                gone)
                        .readValue(value.start, value.end);
            }
        }
        node.children.forEach(child -> judge(child, theirs, keepsNobodys && !personal));
    }

    private boolean isPersonal(Value value) {
        return has(marks.identifiers(), value)
                || has(marks.special(), value)
                || PersonWords.PERSONAL_FIELD.matcher(value.field).find();
    }

    private boolean isProse(Value value) {
        return text.substring(value.start, value.end).split(" ", 8).length > 6;
    }

    private static boolean isRelation(String field) {
        return PersonWords.RELATION_FIELD.matcher(field).find();
    }

    private static boolean has(BitSet marked, Value value) {
        return !marked.get(value.start, value.end).isEmpty();
    }

    private Node parse() {
        Node whole = new Node("", 0, text.length(), true);
        Deque<Node> open = new ArrayDeque<>(List.of(whole));
        String field = "";
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            Node node = open.element();
            field = node.list ? node.field : field;
            if ((unit == '{' || unit == '[') && open.size() < DEEPEST) {
                Node child = new Node(field, at, text.length(), unit == '[');
                node.children.add(child);
                open.push(child);
            } else if ((unit == '}' || unit == ']') && open.size() > 1) {
                open.pop().end = at + 1;
            } else if (unit == '"') {
                int end = endOfString(at + 1);
                if (!node.list && isFollowedByColon(end + 1)) {
                    field = SubjectMatcher.fold(text.substring(at + 1, end));
                    if (!marks.others().get(at, end).isEmpty()) {
                        node.values.add(new Value("", at + 1, end));
                    }
                } else {
                    node.values.add(new Value(field, at + 1, end));
                }
                at = end;
            } else if (Character.isLetterOrDigit(unit)) {
                int start = at;
                while (at + 1 < text.length() && ",\"{}[]\n".indexOf(text.charAt(at + 1)) < 0) {
                    at++;
                }
                node.values.add(new Value(field, start, at + 1));
            }
        }
        return whole;
    }

    private int endOfString(int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at, text.length());
    }

    private boolean isFollowedByColon(int from) {
        int at = from;
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return text.startsWith(":", at);
    }
}
