package dev.memwarden.engine.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OccurrencesTest {
    @Test
    void recordsThatAgreeNeverShareANumberEvenWhenTheTableOverflows() {
        Occurrences occurrences = new Occurrences(16);
        Random random = new Random(7);
        List<List<Integer>> numbered = random.ints(2_000, 0, 40)
                .mapToObj(key -> List.of(key, occurrences.next(key)))
                .toList();
        assertThat(numbered).doesNotHaveDuplicates();
    }
}
