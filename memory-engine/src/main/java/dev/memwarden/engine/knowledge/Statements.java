package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the parts of a text that its writer asserts, as clauses: no code, quotation, question or hypothetical. */
final class Statements {
    /** Longer "sentences" are data rather than speech. The limit also bounds the work of every pattern. */
    private static final int MAX_SENTENCE = 600;

    private static final Pattern UNREAL = words(
            "if|unless|suppose|supposing|imagine|imagining|pretend|pretending|assume|assuming|hypothetical(?:ly)?|wish"
                    + "|let's say|lets say|^say|maybe|perhaps|probably|possibly|in case|whether|someday|one day"
                    + "|dream(?:t|ed) (?:that|I)|(?:in|had) (?:my|a|the|this) (?:dream|story|novel|game|roleplay|scenario)"
                    + "|role-?play|translate|rewrite|proofread|example sentence|kidding|joking|not true|a lie|not really"
                    + "|yeah,? right|^for example|^for instance");
    private static final String REPORTING = "said|says|told|tells|claim(?:s|ed)|thinks|thought|believes|asked|asks"
            + "|replied|insist(?:s|ed)|reads|heard|according to|writes|texted|shouted|whispered|rumou?r|quote"
            + "|wrote(?=[:,]| that|\\W*$)";
    private static final Pattern REPORTED = words(REPORTING);
    private static final Pattern ATTRIBUTION = Pattern.compile(
            "(?:, (?:\\S+ ){0,3}(?:" + REPORTING + ")(?: \\S+){0,2}|(?:" + REPORTING + ")[^:]{0,30}:)\\W*$");
    private static final String ASKING =
            "(?:what|where|when|which|who|why|how|can|could|would|will|should|do|does|did" + "|is|are|any)\\b";
    private static final Pattern CLOSING_QUESTION =
            Pattern.compile("(?:[,;]| -) (?:so |and |but )?" + ASKING + "(?! not)\\S*(?: \\S+){2}");
    private static final Pattern OPENS_AS_QUESTION = Pattern.compile(
            "(?i)^(?:(?:what|where|when|why|how|who) )?(?:do|does|did|am|is|are|can|could|would|should|will)"
                    + " (?:I|you|we|my|he|she)\\b");
    private static final Pattern TITLE = Pattern.compile("(?!(?:I|My|We)\\b)\\p{Lu}[^.!?,]{0,50}[.,!]?");
    private static final Pattern BOUNDARY = Pattern.compile(
            "(?:[;:!]| -|-(?= )) +|(?:, +| )(?=(?:and|but|so|because|now|since|after|'cause|when) (?:then |now |also |recently |yesterday |last \\p{L}+,? )?(?:I|[Mm]y|[Ww]e|s?he|\\p{Lu}\\p{L}+ \\p{Ll}+s)\\b)"
                    + "|(?<=\\b(?:Hey|Hi) \\p{L}{1,12}) (?=I )|, +(?=(?:last \\p{L}+|yesterday),? (?:I|we) )|, +(?=(?:I|[Mm]y|[Ww]e|s?he|but|and)\\b)|(?<! not) (?=(?:and|but) (?:now |also |then )?"
                    + "(?:live|work|love|like|enjoy|hate|prefer|speak|use|play|own|drive|move|join|adopt|visit|start|went|bought|won|am|is|has|have)(?:s|e?d)? )");
    private static final Map<Pattern, String> CONTRACTIONS = Map.of(
            Pattern.compile("\\b[Ii]'?m\\b"), "I am",
            Pattern.compile("(?<=\\p{L})'ve\\b"), " have",
            Pattern.compile("(?<=\\p{L})'re\\b"), " are",
            Pattern.compile("(?i)\\b(do|does|did|is|are|was|have|has)n'?t\\b"), "$1 not",
            Pattern.compile("(?i)\\bcan't\\b"), "cannot",
            Pattern.compile("(?i)\\b(he|she|name)'s\\b"), "$1 is",
            Pattern.compile("\\bi\\b(?!\\.)"), "I");

    private Statements() {}

    /** The clauses of each asserted sentence. */
    static List<List<String>> of(String text) {
        List<List<String>> sentences = new ArrayList<>();
        boolean introduced = false;
        for (String sentence : Sentences.split(withoutQuotations(withoutBlocks(text)))) {
            if (sentence.length() > MAX_SENTENCE) {
                continue;
            }
            // What follows "She wrote:" or "Imagine this:" is not the writer's own statement.
            introduced |= sentence.endsWith(":")
                    && (REPORTED.matcher(sentence).find()
                            || UNREAL.matcher(sentence).find());
            String asserted = introduced ? "" : asserted(spelledOut(sentence));
            if (!asserted.isBlank()) {
                sentences.add(List.of(BOUNDARY.split(asserted, 0)));
            }
        }
        return sentences;
    }

    private static String asserted(String sentence) {
        if (UNREAL.matcher(sentence).find()
                || OPENS_AS_QUESTION.matcher(sentence).find()
                || ATTRIBUTION.matcher(sentence).find()) {
            return "";
        }
        String stated = sentence;
        if (sentence.contains("?")) {
            Matcher question = CLOSING_QUESTION.matcher(sentence);
            stated = question.find() ? sentence.substring(0, question.start()) : "";
        }
        Matcher reported = REPORTED.matcher(stated);
        return reported.find() ? stated.substring(0, reported.start()) + "…" : stated;
    }

    private static String spelledOut(String sentence) {
        String plain = sentence.replaceFirst("^(?:(?:As|Like) I said|(?:As )?I told you(?: that)?),? (?=I )", "")
                .replaceAll("\\s*[–—]\\s*", " - ")
                .replaceAll("\\s+", " ");
        for (Map.Entry<Pattern, String> contraction : CONTRACTIONS.entrySet()) {
            plain = contraction.getKey().matcher(plain).replaceAll(contraction.getValue());
        }
        return plain;
    }

    /** Drops fenced code and lines quoted in the manner of e-mail. */
    private static String withoutBlocks(String text) {
        StringBuilder kept = new StringBuilder();
        boolean fenced = false;
        for (String line : text.replace('’', '\'').lines().toList()) {
            boolean fence = line.stripLeading().startsWith("```");
            fenced ^= fence;
            if (!fenced && !fence && !line.stripLeading().startsWith(">")) {
                kept.append(line).append('\n');
            }
        }
        return kept.toString();
    }

    /** Replaces quoted speech, even if it is never closed, with an ellipsis. A quoted title stays. */
    private static String withoutQuotations(String text) {
        StringBuilder kept = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (!opensQuotation(text, at)) {
                kept.append(text.charAt(at++));
                continue;
            }
            int end = closingQuote(text, at);
            String quoted = text.substring(at + 1, end);
            boolean endsSentence = quoted.endsWith(".") || quoted.endsWith("!") || quoted.endsWith("?");
            kept.append(isTitle(quoted) ? '"' + quoted.replaceAll("[.,!]$", "") + '"' : "…");
            kept.append(endsSentence ? "." : "");
            at = end + 1;
        }
        return kept.toString();
    }

    private static boolean isTitle(String quoted) {
        return TITLE.matcher(quoted).matches()
                && Character.isUpperCase(quoted.charAt(Math.min(quoted.lastIndexOf(' ') + 1, quoted.length() - 1)))
                && !quoted.matches(".* (?:is|lives|works|moved|likes|loves) .*");
    }

    private static boolean opensQuotation(String text, int at) {
        boolean startsWord = at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1));
        if (text.charAt(at) == '\'') {
            return startsWord
                    && at + 1 < text.length()
                    && (Character.isUpperCase(text.charAt(at + 1)) || text.startsWith("i ", at + 1));
        }
        return startsWord && "\"“„«‘`".indexOf(text.charAt(at)) >= 0;
    }

    private static int closingQuote(String text, int open) {
        boolean single = "'‘".indexOf(text.charAt(open)) >= 0;
        for (int at = open + 1; at < text.length(); at++) {
            boolean endsWord = at + 1 == text.length() || !Character.isLetter(text.charAt(at + 1));
            if (single ? text.charAt(at) == '\'' && endsWord : "\"”“»`".indexOf(text.charAt(at)) >= 0) {
                return at;
            }
        }
        return text.length();
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("\\b(?:" + alternatives + ")\\b", Pattern.CASE_INSENSITIVE);
    }
}
