package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.testing.TestVaults;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ErasurePropertyTest {
    private static final List<String> SYLLABLES =
            List.of("bra", "kül", "zor", "mié", "vasz", "thu", "plø", "gwen", "dax");
    private static final List<String> SENTENCES =
            List.of("Book a room for %s.", "%s sent the report.", "{\"owner\":\"%s\"}", "I work with %s");

    @Property(tries = 6, seed = "17", shrinking = ShrinkingMode.OFF)
    void nothingOfTheSubjectSurvivesAndNothingElseChanges(@ForAll Random random) throws IOException {
        Path folder = Files.createTempDirectory("erasure");
        try (Vault vault = TestVaults.open(folder.resolve("vault"))) {
            List<Subject> people = IntStream.range(0, 3)
                    .mapToObj(number -> person(random, number))
                    .toList();
            List<Memory> others = fill(vault, people, random);
            vault.lifecycle().consolidate(Progress.NONE);
            List<Memory> before = others.stream()
                    .map(memory -> TestVaults.reload(vault, memory))
                    .toList();
            Subject subject = people.get(0);
            String[] needles = Stream.concat(
                            subject.all().stream(),
                            Stream.of(subject.names().get(0).split(" ")))
                    .flatMap(value -> Stream.of(value.toLowerCase(Locale.ROOT), SubjectMatcher.fold(value)))
                    .toArray(String[]::new);
            assertThat(PrivacyFixture.pagesOf(vault)).containsAnyOf(needles);

            Order order = Order.of(vault.privacy().find(subject, Progress.NONE));

            assertThat(vault.privacy().erasures().erase(order, Progress.NONE).problems())
                    .isEmpty();
            assertThat(PrivacyFixture.pagesOf(vault)).doesNotContain(needles);
            assertThat(vault.memories()
                            .countBy(MemoryFilter.Facet.KIND, MemoryFilter.ALL)
                            .getOrDefault(Kinds.TURN, 0L))
                    .isEqualTo(others.size());
            assertThat(others.stream().map(memory -> TestVaults.reload(vault, memory)))
                    .containsExactlyElementsOf(before);
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    /** Returns the turns that are neither by nor about the first person. */
    private static List<Memory> fill(Vault vault, List<Subject> people, Random random) {
        List<Memory> others = new ArrayList<>();
        for (int turn = 0; turn < 14; turn++) {
            int speaker = turn == 0 ? 0 : random.nextInt(people.size());
            int about = random.nextInt(people.size());
            String text = pick(SENTENCES, random).formatted(spelling(people.get(about), random));
            Draft draft = Draft.turn("user", text)
                    .withSourceId("t" + turn)
                    .withScope(Scope.ofUser(people.get(speaker).userIds().get(0)));
            Memory memory = TestVaults.store(vault, draft);
            if (speaker != 0 && about != 0) {
                others.add(memory);
            }
        }
        return others;
    }

    private static String spelling(Subject person, Random random) {
        String name = person.names().get(0);
        String[] parts = name.split(" ");
        String phone = person.phones().get(0);
        return pick(
                List.of(
                        name,
                        name.toUpperCase(Locale.ROOT),
                        parts[1] + ", " + parts[0],
                        SubjectMatcher.fold(name),
                        Normalizer.normalize(name, Normalizer.Form.NFD),
                        URLEncoder.encode(name, StandardCharsets.UTF_8),
                        person.emails().get(0).toUpperCase(Locale.ROOT),
                        phone,
                        "0" + phone.substring(3, 7) + " " + phone.substring(7),
                        person.userIds().get(0)),
                random);
    }

    /** The first letters differ between people, so that nobody holds a part of another's name. */
    private static Subject person(Random random, int number) {
        Function<String, String> word =
                initials -> initials.charAt(number) + "o" + pick(SYLLABLES, random) + pick(SYLLABLES, random);
        return new Subject(
                List.of(word.apply("JQY") + " " + word.apply("XCF")),
                List.of("p" + number + random.nextInt(1000) + "@example.org"),
                List.of("+447700900" + number + (10 + random.nextInt(90))),
                List.of("user-" + number + (1000 + random.nextInt(9000))));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
