package dev.memwarden.app.desktop.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProjectionTest {
    private final Random random = new Random(4);

    @Test
    void neighboursInMeaningAreNeighboursOnTheMap() {
        int topics = 8;
        List<float[]> centres =
                Stream.generate(() -> near(new float[64], 1)).limit(topics).toList();
        List<float[]> vectors = IntStream.range(0, 200)
                .mapToObj(at -> near(centres.get(at % topics), 0.08))
                .toList();

        List<Projection.Place> places = Projection.of(vectors, Progress.NONE);

        assertThat(IntStream.range(0, places.size())).allMatch(at -> nearest(places, at) % topics == at % topics);
        assertThat(Projection.of(vectors, Progress.NONE)).as("a second time").isEqualTo(places);
    }

    @Test
    void copiesOfOneTextAndTinyVaultsStayOnTheMap() {
        float[] only = near(new float[64], 1);
        for (int count : List.of(0, 1, 2, 30)) {
            assertThat(Projection.of(Collections.nCopies(count, only), Progress.NONE))
                    .hasSize(count)
                    .allMatch(place -> place.x() >= 0 && place.x() <= 1 && place.y() >= 0 && place.y() <= 1);
        }
    }

    private float[] near(float[] centre, double noise) {
        double[] moved = IntStream.range(0, centre.length)
                .mapToDouble(at -> centre[at] + noise * random.nextGaussian())
                .toArray();
        double length =
                Math.sqrt(Arrays.stream(moved).map(value -> value * value).sum());
        float[] unit = new float[moved.length];
        IntStream.range(0, unit.length).forEach(at -> unit[at] = (float) (moved[at] / length));
        return unit;
    }

    private static int nearest(List<Projection.Place> places, int to) {
        Projection.Place own = places.get(to);
        return IntStream.range(0, places.size())
                .filter(at -> at != to)
                .boxed()
                .min(Comparator.comparingDouble(at ->
                        Math.hypot(places.get(at).x() - own.x(), places.get(at).y() - own.y())))
                .orElseThrow();
    }
}
