package dev.memwarden.app.hosts.hook;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Picks out what the user says about themselves rather than about the work in hand. It errs towards leaving a
 * sentence in its project, since one that is shared by mistake shows up in all the others.
 */
final class PersonalStatements {
    private static final int LONGEST_SENTENCE = 300;
    private static final int MOST_PER_TURN = 5;
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s|\\n");
    private static final Pattern ABOUT_THE_USER = Pattern.compile(
            "^(?:(?:please|also|and|btw|by the way|fyi|note|remember|personally|in general|from now on)(?: that)?[,:]? )*"
                    + "(?:i (?:(?:always|usually|generally|really|strongly|much|personally|don't|do not) )?"
                    + "(?:prefer|like|love|dislike|hate)"
                    + "|i (?:always|never) (?:use|want|write|eat|drink|work)|i (?:live in|speak|go by)"
                    + "|i(?: am|'m) (?:an? )?(?:vegetarian|vegan|allergic|colou?r.?blind|left.handed|dyslexic|based in)"
                    + "|(?:always )?(?:call me|address me|answer me|reply to me)|always (?:answer|reply|respond) in"
                    + "|my (?:name|pronouns|time ?zone|native language|favou?rite|preferred|preference))\\b");
    private static final Pattern ABOUT_THE_WORK = Pattern.compile(
            "\\b(?:this|these|those|it|here|we|our|project|repo|repository|codebase|branch|for now|today)\\b"
                    + "|(?:like|love|hate|prefer) (?:that|the (?:first|second|last|latter|former)|option|your)\\b"
                    + "|[/\\\\`?]|\\[credential");
    private static final Pattern EVERYWHERE = Pattern.compile(
            "\\b(?:(?:all|every|any)(?: of)?(?: my)?|across) (?:projects?|repos?|repositor(?:y|ies))\\b");

    private PersonalStatements() {}

    static List<String> in(String userText) {
        return SENTENCE_END
                .splitAsStream(userText)
                .map(String::strip)
                .filter(sentence -> sentence.length() <= LONGEST_SENTENCE && isPersonal(sentence))
                .distinct()
                .limit(MOST_PER_TURN)
                .toList();
    }

    private static boolean isPersonal(String sentence) {
        String words = sentence.toLowerCase(Locale.ROOT).replace('’', '\'');
        return ABOUT_THE_USER.matcher(words).find()
                && !ABOUT_THE_WORK
                        .matcher(EVERYWHERE.matcher(words).replaceAll(""))
                        .find();
    }
}
