package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.Folding;
import java.util.Optional;
import java.util.Set;

/** Tells what a capitalised word cannot be. With no gazetteer, that is all that can be known about a name. */
final class Names {
    private static final Set<String> TOOLS = Relations.words(
            "python java kotlin rust go typescript javascript scala swift ruby php c# c++ react vue angular svelte django"
                    + " rails node postgres postgresql mysql sqlite mongodb redis kafka docker kubernetes aws azure gcp"
                    + " linux windows macos mac ubuntu debian android ios iphone vim neovim emacs vscode intellij jira"
                    + " linear slack teams zoom notion obsidian github gitlab git gradle maven npm pnpm yarn chrome"
                    + " firefox safari gmail outlook excel figma spotify");

    private static final Set<String> NOT_PLACES_OR_EMPLOYERS = Relations.words(
            "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august"
                    + " september october november december marketing sales finance engineering procurement hr legal"
                    + " support management fear hope denial peace town tears night home myself free fun hours sin"
                    + " poverty luxury chaos silence scale pace school university college");

    private static final Set<String> NOT_PEOPLE = Relations.words(
            "sorry fine good great back here done ready happy glad sure busy tired new not so very home late okay");

    private Names() {}

    /** The claim as its object makes it: "moved to Linux" is about a tool, and "moved to Friday" says nothing. */
    static Optional<Claim> reconsidered(Claim claim) {
        String object = Folding.fold(claim.object());
        if (claim.relation().equals("lives_in") && TOOLS.contains(object)) {
            return Optional.of(Claim.of(claim.subject(), "uses", claim.object()).withStance(claim.stance()));
        }
        boolean impossible =
                switch (claim.relation()) {
                    case "lives_in", "works_at", "comes_from", "born_in" -> NOT_PLACES_OR_EMPLOYERS.contains(object);
                    case Relations.NAME -> NOT_PEOPLE.contains(object) || isNationality(claim.object());
                    default -> false;
                };
        return impossible ? Optional.empty() : Optional.of(claim);
    }

    static boolean isNationality(String word) {
        return word.matches(
                "\\p{L}{3,}ese|(?:Pol|Brit|Ir|Span|Swed|Turk|Dan|Finn|Scott|Engl|Jew)ish"
                        + "|(?:Americ|Germ|Mexic|Kore|Afric|Europe)an|(?:Ital|Ind|Canad|Russ|Austral|Austr|Brazil|Niger|As"
                        + "|Ukrain|Norweg|Belg|Egypt)ian|French|Dutch|Swiss|Greek|Czech|Thai|Catholic|Muslim|Hindu|\\p{Lu}{2,}");
    }
}
