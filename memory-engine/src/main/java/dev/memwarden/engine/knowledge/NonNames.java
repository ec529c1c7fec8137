package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.Folding;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a capitalised word cannot be. With no gazetteer, that is all that can be known about a name. */
final class NonNames {
    private static final Set<String> TOOLS = Relations.words(
            "python java kotlin rust go typescript javascript scala swift ruby php c# c++ react vue angular svelte django"
                    + " rails node postgres postgresql mysql sqlite mongodb redis kafka docker kubernetes aws azure gcp"
                    + " linux windows macos mac ubuntu debian android ios iphone vim neovim emacs vscode intellij jira"
                    + " linear slack teams zoom notion obsidian github gitlab git gradle maven npm pnpm yarn chrome"
                    + " firefox safari gmail outlook excel figma spotify thunderbird fastmail protonmail evernote onenote"
                    + " logseq todoist trello asana clickup airtable confluence bitbucket dropbox nextcloud bitwarden"
                    + " lastpass keepass signal telegram whatsapp discord mastodon bluesky brave fedora arch nixos zsh"
                    + " bash helix zed cursor sublime pycharm xcode heroku vercel netlify render cloudflare supabase"
                    + " firebase terraform ansible podman nginx caddy jenkins webpack vite vitest jest pytest ruff"
                    + " poetry uv bun deno flask fastapi laravel spring flutter tailwind graphql elixir haskell zig"
                    + " wordpress shopify stripe salesforce hubspot quickbooks xero photoshop blender");

    /** A version, a file's ending or a capital inside a word, none of which a town's name has. */
    private static final Pattern PRODUCT = Pattern.compile(".* v?\\d{1,2}(?:\\.[\\dx]+)*|\\w+\\.(?:js|io|net|com|dev)"
            + "|(?!Ma?c|De|La|Le|Du|Kwa|So|No|Tri)\\p{Lu}?\\p{Ll}+\\p{Lu}\\w*");

    /** What is said of a change of tools and not of a change of home. */
    private static final Pattern OF_TOOLS = Pattern.compile(
            "(?i)\\b(?:for|as) (?:all )?(?:my |our |the |an? )?(?:\\w+ )?"
                    + "(?:e-?mail|mail|notes?|note-taking|hosting|backups?|tests?|testing|builds?|deploy\\w*|ci|editor|editing|browser|browsing"
                    + "|database|backend|frontend|calendar|passwords?|messaging|chat|tasks|invoicing|accounting|client|shell|terminal)\\b");

    private static final Set<String> NOT_PLACES_OR_EMPLOYERS = Relations.words(
            "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august"
                    + " september october november december marketing sales finance engineering procurement hr legal"
                    + " support management fear hope denial peace town tears night home myself free fun hours sin"
                    + " poverty luxury chaos silence scale pace school university college");

    private static final Set<String> NOT_PEOPLE = Relations.words(
            "sorry fine good great back here done ready happy glad sure busy tired new not so very home late okay");

    private static final Pattern MOVE = Pattern.compile(
            "\\bmoved (?:over |back )?(?:from|to) (.{1,40}?) (?:from|to) (\\p{Lu}[\\w+#]*+)(?! \\p{Lu})");

    private NonNames() {}

    /** The claim as its object makes it: "moved to Linux" is about a tool, and "moved to Friday" says nothing. */
    static Optional<Claim> reconsidered(Claim claim, String clause) {
        String object = Folding.fold(claim.object());
        if (claim.relation().equals("lives_in") && (isTool(claim.object()) || isChangeOfTools(clause))) {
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

    private static boolean isTool(String name) {
        return TOOLS.contains(Folding.fold(name)) || PRODUCT.matcher(name).matches();
    }

    /** One end of a move tells what the other is. */
    private static boolean isChangeOfTools(String clause) {
        return clause.contains("moved")
                && (OF_TOOLS.matcher(clause).find()
                        || MOVE.matcher(clause)
                                .results()
                                .anyMatch(move -> isTool(move.group(1)) || isTool(move.group(2))));
    }
}
