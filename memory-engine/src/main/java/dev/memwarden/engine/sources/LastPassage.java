package dev.memwarden.engine.sources;

import dev.memwarden.engine.personal.subject.Passage;
import java.util.function.Function;

/** Lets the seekers of one search, which are each given a text in turn, fold it and split it into words once. */
final class LastPassage implements Function<String, Passage> {
    private record Read(String text, Passage passage) {}

    private Read last = new Read("", Passage.of(""));

    @Override
    public Passage apply(String text) {
        Read read = last;
        if (!read.text.equals(text)) {
            read = new Read(text, Passage.of(text));
            last = read;
        }
        return read.passage;
    }
}
