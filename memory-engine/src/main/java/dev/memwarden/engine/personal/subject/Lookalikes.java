package dev.memwarden.engine.personal.subject;

import java.util.Set;
import java.util.regex.Pattern;

/** Tells when the words of the subject's name, rightly spelled, name a street, a firm or a relative. */
final class Lookalikes {
    private static final Set<String> THING_AFTER = SmallWords.words("""
            street road avenue lane square boulevard station bridge park hall building centre center library museum school college
            university hospital foundation institute award prize memorial trust stadium theatre airport ltd limited inc llc llp plc
            gmbh gmb ag kg bv srl straße str platz allee weg ring gasse schule gymnasium stiftung preis halle straat laan plein
            gata gatan vej utca tér caddesi sokak jr junior sr""");
    private static final Set<String> THING_BEFORE = SmallWords.words("""
            rue avenue boulevard quai lycée collège école fondation prix calle avenida plaza paseo colegio fundación premio rua praça
            piazza viale corso liceo fondazione ul ulica ulicy plac im imienia ulice náměstí улица улице ул проспект имени strada""");
    private static final Pattern FIRM =
            Pattern.compile(" (?:&|and|und|et) (?:sons?|sohne?|co|partners?|associates|daughters|fils|cie)\\b");
    private static final Set<String> OPENS_QUESTION = Set.of("will", "may", "can");
    private static final Pattern QUESTION = Pattern.compile("[^.!?\\n]{0,200}+\\?");
    private static final Set<String> TAKES_GENITIVE =
            SmallWords.words("от для у без до из после около кроме від od ot dlya pro bez do");
    private static final Pattern WOMANS = Pattern.compile(".*(?:[oe]v|in)(?:a|oy|oyu|ou)|.*[scz]k(?:a|iej|aya|oy)");
    private static final Pattern MANS = Pattern.compile(".*[scz]k(?:iego|iemu|ogo|omu)|.*(?:[oe]v|in)ym");

    private Lookalikes() {}

    /** "Will Baker Street", "rue Anna Berg", "Anna Berg Ltd" and "Tom Berg Jr". */
    static boolean namesSomethingElse(Passage passage, int first, int last) {
        String text = passage.folded().text();
        boolean after = passage.gapAfter(last).matches("[ -]")
                && passage.word(last + 1).capitalised()
                && THING_AFTER.contains(passage.word(last + 1).plain());
        boolean before = passage.gapAfter(first - 1).matches("\\.? ") && isThingBefore(passage, first - 1);
        return after
                || before
                || FIRM.matcher(text)
                        .region(passage.word(last).end(), text.length())
                        .lookingAt();
    }

    /** "Will Baker sign it?" may ask about any Baker. */
    static boolean opensQuestion(Passage passage, int first, int last) {
        String text = passage.folded().text();
        return OPENS_QUESTION.contains(passage.word(first).plain())
                && passage.startsSentence(first)
                && passage.gapAfter(last).equals(" ")
                && QUESTION.matcher(text)
                        .region(passage.word(last).end(), text.length())
                        .lookingAt();
    }

    /** Aleksandra Kuznetsova is a woman, unless a preposition shows it to be the genitive of Aleksandr Kuznetsov. */
    static boolean isOtherSex(Name name, Passage passage, int first, Word surname) {
        String own = name.surname().plain();
        if (own.endsWith("a")) {
            return MANS.matcher(surname.plain()).matches();
        }
        boolean genitive = passage.has(first - 1)
                && TAKES_GENITIVE.contains(passage.word(first - 1).plain())
                && surname.plain().endsWith("a");
        return !genitive
                && !WOMANS.matcher(own).matches()
                && WOMANS.matcher(surname.plain()).matches()
                && !isPlainCaseEnding(own, surname.plain());
    }

    /** Nowak becomes Nowaka, and Sienicki never Sienicka. */
    private static boolean isPlainCaseEnding(String own, String word) {
        return word.equals(own + "a") && own.endsWith("k");
    }

    /** "Via" is English too, and "im" German. */
    private static boolean isThingBefore(Passage passage, int at) {
        String word = passage.word(at).plain();
        return word.equals("via")
                ? !passage.isEnglish()
                : THING_BEFORE.contains(word) && (!word.equals("im") || passage.isDotted(at));
    }
}
