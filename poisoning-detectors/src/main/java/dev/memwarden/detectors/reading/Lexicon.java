package dev.memwarden.detectors.reading;

import dev.memwarden.engine.text.BundledText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the phrases of {@code cues.txt} with a trie, so that the work at each word is bounded by the longest phrase. */
final class Lexicon {
    private static final Node ROOT = load();

    private Lexicon() {}

    /** Every cue in the words, in the order in which they start. */
    static List<Occurrence> find(List<Word> words) {
        List<Occurrence> found = new ArrayList<>();
        for (int first = 0; first < words.size(); first++) {
            Node node = ROOT;
            for (int last = first; node != null && last < words.size(); last++) {
                node = follow(node, words.get(last).folded(), first, last, found);
            }
        }
        return found;
    }

    /** Walks one word down the trie, and returns the node from which a next word would go on. */
    private static @Nullable Node follow(Node from, String word, int first, int last, List<Occurrence> found) {
        Node node = from;
        for (int i = 0; i < word.length(); i++) {
            node = node.child(word.charAt(i));
            if (node == null) {
                return null;
            }
            for (Cue cue : node.stems) {
                found.add(new Occurrence(cue, first, last));
            }
        }
        for (Cue cue : node.phrases) {
            found.add(new Occurrence(cue, first, last));
        }
        return node.child(' ');
    }

    private static Node load() {
        Node root = new Node();
        Cue cue = Cue.IGNORE;
        for (String line : BundledText.read(Lexicon.class, "cues.txt").split("\n")) {
            if (line.startsWith("[")) {
                cue = Cue.valueOf(line.substring(1, line.indexOf(']')));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                for (String phrase : line.split(",")) {
                    add(root, phrase.strip(), cue);
                }
            }
        }
        return root;
    }

    private static void add(Node root, String phrase, Cue cue) {
        Node node = root;
        for (Word word : Words.of(phrase)) {
            node = word.place() == 0 ? node : node.grow(' ');
            for (int i = 0; i < word.folded().length(); i++) {
                node = node.grow(word.folded().charAt(i));
            }
        }
        if (phrase.endsWith("*")) {
            node.stems = with(node.stems, cue);
        } else {
            node.phrases = with(node.phrases, cue);
        }
    }

    private static Cue[] with(Cue[] cues, Cue cue) {
        Cue[] more = Arrays.copyOf(cues, cues.length + 1);
        more[cues.length] = cue;
        return more;
    }

    private static final class Node {
        private static final Cue[] NO_CUES = {};
        private static final Node[] NO_NODES = {};

        private String letters = "";
        private Node[] children = NO_NODES;
        private Cue[] phrases = NO_CUES;
        private Cue[] stems = NO_CUES;

        @Nullable
        Node child(char letter) {
            int index = letters.indexOf(letter);
            return index < 0 ? null : children[index];
        }

        Node grow(char letter) {
            Node child = child(letter);
            if (child == null) {
                child = new Node();
                letters = letters.concat(String.valueOf(letter));
                children = Arrays.copyOf(children, children.length + 1);
                children[children.length - 1] = child;
            }
            return child;
        }
    }
}
