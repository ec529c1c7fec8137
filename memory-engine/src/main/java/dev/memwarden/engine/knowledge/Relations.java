package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.DateRange;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the engine knows about relations: which take one value at a time, and how each reads in a sentence. */
final class Relations {
    static final String NAME = "name";
    static final String FAVOURITE = "favourite_";

    private static final Set<String> EXCLUSIVE = words(
            "name nickname age birthday birth_date lives_in based_in comes_from born_in works_at works_as studies_at diet email phone"
                    + " address time_zone pronouns wife husband spouse partner girlfriend boyfriend fiance fiancee"
                    + " manager doctor dentist landlord drives team job_title");

    /** Things that happened, which a profile leaves out. */
    private static final Set<String> EVENTS = words(
            "went_to visited attended joined bought adopted started finished read watched won lost made painted wrote"
                    + " met ran took signed_up_for volunteered_at opened launched hosted organised tried"
                    + " built sold published baked cooked passed injured applied_for performed_at celebrated played"
                    + " donated planted booked went went_on had was_accepted_for returned_from got took_part_in discovered worked_with"
                    + " created designed developed submitted signed earned explored rescued repaired cleaned delivered distributed collected rewatched hiked climbed scored raised filmed recorded printed produced fixed installed renovated ordered rented led coached taught toured presented saw found talked_to");

    private static final Set<String> NOUNS = words("time_zone job_title best_friend pronouns boss address");
    private static final Set<String> AFTER_IS = words(
            "based_in allergic_to intolerant_to born_in interested_in afraid_of learning working_on reading member_of writing watching training_for");

    private Relations() {}

    static boolean isExclusive(String relation) {
        return EXCLUSIVE.contains(relation) || relation.startsWith(FAVOURITE);
    }

    static Set<String> events() {
        return EVENTS;
    }

    static boolean isEvent(String relation) {
        return EVENTS.contains(relation);
    }

    /** The triple as a sentence. An event carries its date, since the same thing can happen twice. */
    static String sentence(String subject, String relation, String object, @Nullable DateRange when) {
        String date = when != null && isEvent(relation) ? " " + when.inWords() : "";
        return subject + predicate(relation) + " " + object + date + ".";
    }

    static String label(String relation) {
        return relation.replace('_', ' ');
    }

    private static String predicate(String relation) {
        String label = label(relation);
        if (AFTER_IS.contains(relation)) {
            return switch (relation) {
                case "born_in" -> " was born in";
                case "member_of" -> " is a member of";
                default -> " is " + label;
            };
        }
        boolean readsAsVerb =
                isEvent(relation) || relation.matches("[a-z]*(?:[^s]s|ed)(?:_.*)?|(?:is|has|was|grew)_.*");
        if (readsAsVerb && !NOUNS.contains(relation) && !relation.startsWith(FAVOURITE)) {
            return " " + label;
        }
        return "'s " + label + (relation.equals("pronouns") ? " are" : " is");
    }

    static Set<String> words(String spaced) {
        return Set.copyOf(Arrays.asList(spaced.strip().split("\\s+")));
    }
}
