package dev.memwarden.engine.personal.subject;

import java.util.regex.Pattern;

/** The words by which a conversation goes on about someone who has been named. */
public final class Pronouns {
    /** For how many turns after a name they are taken to mean that person. */
    public static final int TURNS = 3;

    private static final Pattern PRONOUN = Pattern.compile(
            "(?iU)\\b(?:she|her|hers|herself|he|him|his|himself|sie|er|ihr|ihre[mnrs]?|ihm|ihn|seine[mnrs]?"
                    + "|elle|lui|il(?! y a| faut)|ella|él|su|sus|lei|gli|sua|suo|ela|ele|del[ae]|zij|ze|hij|hem|haar|zijn|ona|jej|jego|mu|nią|nim|niej|niego|jí|jeho|její"
                    + "|hon|hun|han|hans|henne[s]?|honom|hän\\w{0,4}|onun|onu|neki|ő|она|он|её|ее|его|ей|ему|неё|него|вона|він|її|його|йому|αυτή|αυτός|هي|هو|היא|הוא|שלה|שלו|वह|उस\\w{0,2})\\b"
                    + "|她|他|彼|그녀|그는|그분");

    private Pronouns() {}

    public static boolean occurIn(String text) {
        return PRONOUN.matcher(text).find();
    }
}
