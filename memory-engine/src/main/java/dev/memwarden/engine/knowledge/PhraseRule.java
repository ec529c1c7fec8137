package dev.memwarden.engine.knowledge;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way of saying something: the words that follow the subject, and the relation that they stand for.
 *
 * @param verb matches at the start of the predicate; the object follows it, or is its first group
 */
record PhraseRule(Pattern verb, String relation, Shape shape, Claim.Stance stance) {
    /** What the object must look like. */
    enum Shape {
        /** A proper name. */
        NAME,
        /** Any concrete noun phrase. */
        THING,
        /** One or more noun phrases. */
        THINGS,
        /** One or more noun phrases that do not point at something at hand, as "the colours" does. */
        KINDS,
        /** One or more proper names. */
        NAMES,
        /** None: the verb ends whatever value holds. */
        ANY,
        /** The pattern's first group. */
        GROUP
    }

    static PhraseRule holds(String verb, String relation, Shape shape) {
        return of(verb, relation, shape, Claim.Stance.HOLDS);
    }

    static PhraseRule of(String verb, String relation, Shape shape, Claim.Stance stance) {
        return new PhraseRule(
                Pattern.compile(
                        "^(?:" + verb + ")" + (shape == Shape.GROUP || shape == Shape.ANY ? "(?![\\p{L}\\d'-])" : " ")),
                relation,
                shape,
                stance);
    }

    /**
     * The claims that the predicate makes by this rule.
     *
     * @param capitalised whether the writer uses capitals, so that a name can be told by them
     */
    List<Claim> read(String subject, String predicate, boolean capitalised) {
        Matcher match = verb.matcher(predicate);
        if (!match.find()) {
            return List.of();
        }
        String rest = predicate.substring(match.end());
        List<String> objects =
                switch (shape) {
                    case NAME ->
                        Phrases.name(rest)
                                .or(() -> capitalised ? Optional.empty() : Phrases.uncapitalisedName(rest))
                                .stream()
                                .toList();
                    case THING -> Phrases.thing(indefinite(rest)).stream().toList();
                    case THINGS -> Phrases.things(rest);
                    case KINDS -> rest.matches("(?:all )?the \\p{Ll}.*") ? List.of() : Phrases.things(rest);
                    case NAMES ->
                        Phrases.things(rest).stream()
                                .flatMap(thing -> Phrases.name(thing).stream())
                                .toList();
                    case ANY -> List.of(Claim.ANY);
                    case GROUP -> List.of(match.group(1));
                };
        return objects.stream()
                .map(object -> qualified(object, rest))
                .map(object -> Claim.of(subject, relation, object).withStance(stance))
                .toList();
    }

    private String qualified(String object, String rest) {
        if (Relations.isEvent(relation) && shape == Shape.THING && Character.isLowerCase(object.charAt(0))) {
            return Phrases.qualified(object, indefinite(rest), true);
        }
        return relation.matches("likes|dislikes|prefers|uses|drinks|eats")
                ? Phrases.qualified(object, rest, false)
                : object;
    }

    /** "I joined this new club" means a new club, whereas "I like this club" points at something. */
    private String indefinite(String object) {
        return Relations.isEvent(relation) || relation.matches("reading|writing|working_on")
                ? object.replaceFirst("^(?:this|another) (?=[aeiou])", "an ")
                        .replaceFirst("^(?:this|another) (?!(?:for|to|with|in|on|at|after|because|one)\\b)", "a ")
                : object;
    }
}
