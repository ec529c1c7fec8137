package dev.memwarden.engine.personal.pii;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where there is no model, finds English words that hint at the data of GDPR Articles 9 and 10. */
final class SpecialCategories {
    private static final Pattern WORD = Pattern.compile("[A-Za-z]{3,}+");
    private static final Pattern ILLNESS = Pattern.compile("[a-z]{3,30}(?:itis|ectomy|aemia|emia|oscopy)");
    private static final Map<String, PiiType> HINTS = new HashMap<>();

    static {
        hint(PiiType.HEALTH, """
                adhd allergic allergy allergies alzheimer antidepressant antidepressants asthma autism autistic bipolar
                cancer chemo chemotherapy coeliac celiac dementia depression diabetes diabetic diagnosed dialysis
                disability dyslexia epilepsy headaches hiv hospitalised hospitalized hypertension insulin ivf medication
                migraine migraines miscarriage oncologist parkinson pregnancy pregnant prescription psychiatrist
                psychotherapy ptsd rehab schizophrenia sclerosis surgery therapist tumor tumour wheelchair,sick leave,
                heart attack,blood pressure,mental health,panic attacks,eating disorder,chronic pain""");
        hint(PiiType.RELIGION, """
                agnostic atheist baptised baptized buddhist catholic christianity evangelical halal hindu jewish kosher
                lutheran methodist mormon mosque muslim protestant quaker ramadan religion shabbat sikh synagogue,
                my church,my faith,to church""");
        hint(PiiType.POLITICS, """
                anarchist communist democrat libertarian republican socialist tory,voted for,party member,labour party,
                green party,conservative party""");
        hint(PiiType.UNION_MEMBERSHIP, """
                unionised unionized,trade union,labor union,the union,union member,union dues,union rep,shop steward""");
        hint(PiiType.SEX_LIFE, """
                asexual bisexual gay heterosexual homosexual lesbian lgbt lgbtq nonbinary queer transgender,sex life,
                sexual orientation""");
        hint(PiiType.ETHNICITY, """
                aboriginal biracial caucasian ethnicity hispanic latina latino romani,african american,native american,
                ethnic origin,mixed race""");
        hint(PiiType.GENETIC_OR_BIOMETRIC, """
                biometric biometrics brca genotype voiceprint,dna test,genetic test,iris scan,face scan,
                fingerprint scan""");
        hint(PiiType.CONVICTION, "convicted felony imprisoned jailed parole,criminal record,in prison,pleaded guilty");
    }

    private SpecialCategories() {}

    /** Takes single words, and then phrases of two words after commas. */
    private static void hint(PiiType type, String words) {
        String[] parts = words.split(",\\s*");
        Stream.concat(
                        Arrays.stream(parts[0].split("\\s+")),
                        Arrays.stream(parts).skip(1))
                .forEach(hint -> HINTS.put(hint, type));
    }

    static void find(Spans spans) {
        String text = spans.text();
        Matcher match = WORD.matcher(text);
        while (match.find()) {
            String word = match.group().toLowerCase(Locale.ROOT);
            int pairStart = startOfWordBefore(text, match.start());
            PiiType ofPair = HINTS.get(text.substring(pairStart, match.end()).toLowerCase(Locale.ROOT));
            PiiType ofWord = HINTS.get(word);
            if (ofPair != null) {
                spans.add(pairStart, match.end(), ofPair);
            } else if (ofWord != null) {
                spans.add(match.start(), match.end(), ofWord);
            } else if (word.length() > 7
                    && !word.equals("academia")
                    && ILLNESS.matcher(word).matches()) {
                spans.add(match.start(), match.end(), PiiType.HEALTH);
            }
        }
    }

    private static int startOfWordBefore(String text, int position) {
        int start = Math.max(0, position - 1);
        while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }
}
