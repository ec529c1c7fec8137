package dev.memwarden.app.cli.privacy;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;

/**
 * Someone to plant in a vault and its sources.
 *
 * @param ailment a word that is said only of them, and that no search is told
 * @param record the id of their record in every source
 */
record InventedPerson(
        String given, String surname, String email, String phone, String userId, String ailment, String record) {
    private static final List<String> SYLLABLES = List.of("bra", "kül", "zor", "mié", "vasz", "thu", "gwen", "dax");

    /** The vault holds these for reasons of its own, in its time zones and as the names of formats. */
    static final List<String> AWKWARD_SURNAMES =
            List.of("London", "Lima", "Sydney", "Denver", "Madrid", "Hermes", "Letta", "Claude", "Mnemosyne");

    /** People with different numbers share no part of a name. */
    static InventedPerson of(Random random, int number, boolean awkwardSurname) {
        String given = word("JQ".charAt(number) + "o", random);
        String surname = awkwardSurname ? pick(AWKWARD_SURNAMES, random) : word("XF".charAt(number) + "e", random);
        String account = plain(word("wv".charAt(number) + "u", random));
        return new InventedPerson(
                given,
                surname,
                plain(word("hk".charAt(number) + "i", random)) + "@example.org",
                "+447700900" + number + (10 + random.nextInt(90)),
                random.nextBoolean() ? account : account + "-" + (1000 + random.nextInt(9000)),
                plain(word("ny".charAt(number) + "a", random)) + "itis",
                new UUID(random.nextLong(), random.nextLong()).toString());
    }

    String name() {
        return given + " " + surname;
    }

    /** One of the ways in which a text certainly names them. */
    String mention(Random random) {
        return pick(
                List.of(
                        name(),
                        name().toUpperCase(Locale.ROOT),
                        surname + ", " + given,
                        plain(name()),
                        Normalizer.normalize(name(), Normalizer.Form.NFD),
                        URLEncoder.encode(name(), StandardCharsets.UTF_8),
                        email.toUpperCase(Locale.ROOT),
                        phone,
                        "0" + phone.substring(3, 7) + " " + phone.substring(7)),
                random);
    }

    String sentence(Random random) {
        return pick(List.of("%s has %s.", "The clinic treated %s for %s.", "Excuse %s because of %s."), random)
                .formatted(mention(random), ailment);
    }

    List<String> identifiers() {
        return List.of("--name", name(), "--email", email, "--phone", phone, "--user-id", userId);
    }

    /** What gives them away among bytes, in lower case. */
    List<String> needles() {
        List<String> needles = new ArrayList<>(List.of(
                email.substring(0, email.indexOf('@')),
                phone.substring(3),
                phone.substring(3, 7) + " " + phone.substring(7),
                userId,
                ailment));
        for (String part : AWKWARD_SURNAMES.contains(surname) ? List.of(given) : List.of(given, surname)) {
            needles.addAll(List.of(
                    part,
                    plain(part),
                    Normalizer.normalize(part, Normalizer.Form.NFD),
                    URLEncoder.encode(part, StandardCharsets.UTF_8)));
        }
        return needles.stream()
                .map(needle -> needle.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String word(String start, Random random) {
        return start + pick(SYLLABLES, random) + pick(SYLLABLES, random);
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    }
}
