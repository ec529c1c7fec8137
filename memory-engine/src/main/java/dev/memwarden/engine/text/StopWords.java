package dev.memwarden.engine.text;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The English words that carry no topic, in lower case. */
public final class StopWords {
    private static final String COMMON = """
            a an the of in on at to for from by with as and or but is are was were be been being has have had it its
            this that these those which who what when where how why he she they his her their them him do does did s t
            also than then there into about very many some any can will would i you we my your our me us so if""";

    private StopWords() {}

    /** These words and some more, set apart by white space. */
    public static Set<String> and(String more) {
        return Stream.of((COMMON + " " + more).split("\\s+")).collect(Collectors.toUnmodifiableSet());
    }
}
