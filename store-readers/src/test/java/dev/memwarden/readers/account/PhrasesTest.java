package dev.memwarden.readers.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PhrasesTest {

    @Test
    void aTextIsKnownHoweverItWasJoinedOrQuoted() {
        Random random = new Random(18);
        List<String> bits = List.of("oar", "n", "tide", "Łódź", "雨", " ", " ", "\n", "\t", "\"", ",", "7", "\u001b");
        for (int round = 0; round < 500; round++) {
            String text = random.ints(12, 0, bits.size()).mapToObj(bits::get).collect(Collectors.joining());
            Phrases phrases = new Phrases();
            phrases.add("call " + Json.object().put("argument", text));
            assertThat(phrases.has(text)).as(text).isTrue();
            assertThat(phrases.has(text + " heron")).as(text).isFalse();
        }
    }

    @Test
    void knownWordsInAnotherOrderAreNew() {
        Phrases phrases = new Phrases();
        phrases.add("Ida Brandt rows. Otto Lind sails.");
        assertThat(phrases.has("Ida Lind")).isFalse();
    }

    @Test
    void nothingIsForgottenPastTheExactTable() {
        Phrases phrases = new Phrases();
        IntStream.range(0, 400_000).forEach(at -> phrases.add("crate " + at + " stowed"));
        assertThat(IntStream.range(0, 400_000)
                        .filter(at -> !phrases.has("crate " + at + " stowed"))
                        .count())
                .isZero();
        assertThat(phrases.has("crate 12 sank")).isFalse();
    }
}
