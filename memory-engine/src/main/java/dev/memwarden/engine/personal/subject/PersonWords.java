package dev.memwarden.engine.personal.subject;

import java.util.regex.Pattern;

/** The words by which a text points at a person without naming them. The patterns are for folded text. */
final class PersonWords {
    private static final String YOUR =
            "your|deine?[mnr]?|ihre?[mnr]?|votre|vos|ton|ta|tu|su|jouw|je|uw|two[jy]\\p{L}{0,3}";
    private static final String OWNED = "(?:" + ClauseWords.MY + "|mes|mis|" + YOUR + ") (?:\\p{L}+[ -]){0,2}?";

    static final Pattern FIRST_PERSON = words(
            "i(?='| \\p{L})|my|mine|ich|meine?[mnrs]?|je|j(?=')|mon|ma|mes|yo|mis?|soy|tengo|vivo|estoy|ik|mijn|io|mi[oa]|meu|minha"
                    + "|mo[jy]\\p{L}{0,3}|jestem|mam|mieszkam|jag|jeg|ya|u menya|我|私|僕|저는|나는|제|내|أنا|انا|عندي|אני|שלי");
    static final Pattern ME = words("me|myself|mir|mich|moi|mij|mnie|mna|menya|mne");
    static final Pattern SECOND_PERSON = words("you|yours|du|dir|dich|ihnen|vous|usted|jij|你|您|あなた|" + YOUR);
    static final Pattern THE_USER = words("user(?!:)");

    /** Third-person pronouns that are no other word in the languages that we know. */
    static final Pattern HE_OR_SHE =
            words("she|hers?|herself|he(?! \\p{L}+[ai]do\\b)|him|his|himself|ihm|seine[mnrs]?|hij|ella|jego|jej"
                    + "|^(?:sie (?:hat|ist|war|wird|wohnt)|er (?:hat|ist|war|wird|wohnt)|elle|il (?:a|est|habite)|zij|ona)"
                    + "|她|(?<!其)他|彼女?|그녀|그는|הוא|היא");

    /** What is said of these people is theirs, although they have no name. */
    static final Pattern THIRD_PERSON =
            words("(?:" + OWNED + "|their (?:\\p{L}+ )??|(?<='s )(?<!\\b(?:it|that|let|here|there|what)'s ))"
                    + "(?:(?:ex-?|step|grand)?(?:husband|wife|son|daughter|mother|father|child|kid|brother|sister|partner|parent|boyfriend|girlfriend)s?"
                    + "|children|ex|spouse|fiancee?|mum|mom|dad|grandma|grandpa|baby|aunt|uncle|cousin|niece|nephew|friends?|neighbou?rs?|roommate|flatmate"
                    + "|colleagues?|co-?workers?|team ?(?:mate|member)s?|direct reports?|mates?|budd(?:y|ies)|assistant|intern"
                    + "|(?:employee|patient|client|tenant|student)s?(?! (?:number|no|id|card|loan|record|account|file)\\b)"
                    + "|(?:ehe|ex-?)?(?:mann|frau)|sohn|tochter|mutter|vater|bruder|schwester|kind(?:er)?|oma|opa|(?:freund|nachbar|kolleg|mitarbeiter)(?:e|en|in)?"
                    + "|mari|femme|fils|fille|mere|pere|frere|soeur|amie?|voisine?|collegue"
                    + "|marido|espos[oa]|mujer|hij[oa]s?|madre|padre|herman[oa]|amig[oa]|vecin[oa]|companer[oa]"
                    + "|man|vrouw|zoon|dochter|moeder|vader|broer|zus|vriend(?:in)?|collega|marito|moglie|figli[oa]|fratello|sorella|filh[oa]"
                    + "|maz|zona|syn|corka|matka|mama|ojciec|brat|siostra|kolega|kolezanka|muzh|zhena|doch|sestra)"
                    + "|(?<!am |'m |as |are |'re |is |bin |als )(?:an?|the|this|that|one|another|eine?[mnr]?|der|die|une?|een) (?:\\p{L}+ )?"
                    + "(?:employee|colleague|co-?worker|team ?(?:mate|member)|patient|candidate|applicant|friend|neighbou?r|(?:kolleg|mitarbeiter|bewerber)(?:e|en|in)?|collegue|collega)"
                    + "|(?:我的?|私の)(?:丈夫|妻子?|老公|老婆|儿子|女儿|妈妈|爸爸|母亲?|父亲?|同事|朋友|夫|息子|娘|同僚|友人)");

    /** No list has every word for a person, but only a person has an illness, earns or is arrested. */
    private static final String WHAT_PEOPLE_DO =
            " (?:(?:has|had)(?! (?:been|got|gotten|gone|come|become|not|\\p{L}+ed)\\b)|suffers|earns|owes|came out|died|drinks"
                    + "|(?:is|was|got|has been)(?: being| just| now)? (?:treated|diagnosed|arrested|convicted|expelled|fired|sacked"
                    + "|pregnant|sick|ill|off sick|gay|lesbian|trans|hiv|depressed|bipolar|autistic|diabetic|an? (?:alcoholic|addict)"
                    + "|in (?:prison|jail|rehab|hospital|therapy|debt)|on (?:sick|maternity) leave))\\b";

    /** What these do is mostly done to the subject. Their own health and contact details are theirs. */
    static final Pattern IN_A_ROLE = words(OWNED
            + "(?:boss|manager|supervisor|landlord|landlady|accountant|lawyer|teacher|doctor|dentist|therapist"
            + "|chef(?:in|fe)?|vorgesetzte[mnr]?|vermieter(?:in)?|anwalt|arzt(?:in)?|patron|jef[ea]|baas|szef|przelozony)"
            + "|(?<!am |'m |as |are |'re |is )(?:an?|the|this|that|our|some) (?:\\p{L}+ ){0,2}?"
            + "(?:guy|bloke|man|woman|lady|girl|boy|hire|starter|trainee|apprentice|intern|temp|receptionist|secretary|cleaner|driver|boss|manager)"
            + "|some(?:one|body) (?:in|from|on|at work)|(?:customer|client|member)(?= #?\\d)"
            + "|(?:my|our|your|their|the|an?) (?!(?:user|customer|client|caller)\\b)(?:(?!(?:i|you|and|that|of)\\b)[\\p{L}-]+ ){0,2}?(?!(?:i|you|user)\\b)[\\p{L}-]+(?="
            + WHAT_PEOPLE_DO + ")");

    /** A turn that opens so is an afterthought to the one before. */
    static final Pattern GOING_ON = words(
            "^(?:the|it|that|this|they|their|also|and|but|because|probably|apparently|maybe|turns out|been|has|had|wohl|vermutlich|und|aber)");

    /** A name in a script without capitals, known by the polite word after it. */
    static final Pattern HONOURED = Pattern.compile(
            "[\\p{IsHan}\\p{IsKatakana}]{2,6}(?=さん|様|氏|くん|ちゃん)|\\p{IsHan}{1,3}(?=先生|女士|小姐)|\\p{IsHangul}{2,4}(?= ?씨)");

    /** Their findings are about the subject. */
    static final Pattern CARER =
            words("dr|doctor|gp|dentist|therapist|nurse|arzt(?:in)?|medecin|medic[oa]|diagnos\\p{L}+|prescribed");

    /** Private matters that the finder of special categories does not know. */
    static final Pattern PRIVATE = words(
            "ill|sick|died|dying|affair|cheat\\p{L}+|divorc\\p{L}+|arrested|prison|convicted|debts?"
                    + "|bankrupt|owes|defaulted|expelled|sacked|jail|drinks|drunk|rehab|pregnant|salary|earns|wage|fired|dismissal|krank|gehalt|schulden|affare|malade|salaire");

    /** Before a name, it makes what came earlier that person's. */
    static final Pattern OF = Pattern.compile("\\b(?:of|for|about|on|von|fur|uber|de|pour|van|voor|di|dla) $");

    /** Before an identifier, it makes it the speaker's or the listener's own. */
    static final Pattern OWNING = words(
            ClauseWords.MY + "|" + YOUR + "|mes|mis|我的|私の|(?:me|you) (?:at|on|under|via)|mich unter"
                    + "|(?:i|you|we|user)(?:'m|'re|'ve| \\p{L}+)? (?:live[sd]?|moved|born|at|staying|reachable)|wohne|erreichbar|geboren|j'habite|vivo|woon|mieszkam");

    /** After these words, a name is one more of the speaker's own. */
    static final Pattern OTHER_NAME = Pattern.compile(
            "\\b(?:call me|calls me|go by|nee|geborene|nenn mich|(?:my|mein) (?:maiden |former |birth |married |nick|madchen|spitz)name(?: is| was| ist| war)?:?) \"?$");

    static final Pattern OWN_NAME = Pattern.compile(
            "(?:\\b(?:i'?m|i am|my name(?: is|'s)|(?:your|user's) name is|ich bin|ich heisse|mein name ist|m'appelle|me llamo|ik ben|ik heet|nazywam sie) |我叫|私は)$");

    /** What follows was written by someone else. */
    static final Pattern PASTED = Pattern.compile(
            "(?<!\\bi |\\bich |\\byou )\\b(?:wrote|writes|replied|said|says|schrieb|schreibt|ecrit|escribio|schreef)(?: \\p{L}+){0,2} ?:"
                    + "|\\b(?:forwarded message|fwd:|(?:e-?mail|message|letter|text) from [^:\\n]{1,60}:)|(?m:^(?:(?:from|von|de|van):| *>))");

    static final Pattern SIGN_OFF = Pattern.compile(
            "\\b(?:regards|sincerely|best|cheers|love|yours|grusse|gruss|cordialement|saludos|groeten),?\\s{1,4}$");

    /** A word after one of these is a noun, whatever its capital. */
    static final Pattern DETERMINER = Pattern.compile(
            "\\b(?:[dms]?eine?[mnrs]?|keine?[mnrs]?|unsere?[mnrs]?|de[mnrs]|die|das|beim|vom|zum|zur|im|am|ins|the) $");

    /** One word after these is a month, a place or a thing. */
    static final Pattern NO_PERSON_FOLLOWS = Pattern.compile(
            "(?:\\b(?:in|im|bis|ab|seit|since|until|ende|anfang) |\\b(?:city|town|country|state|location|product)\"?: ?\"?)$");

    /** German writes these with a capital: a noun by its ending, and a verb that opens a question. */
    static final Pattern GERMAN_WORD = Pattern.compile(
            "\\p{L}{3,}(?:ung(?:en)?|heit|keit|schaft|schmerzen|frist)\\b|\\p{L}+ (?:sie|du|ich|wir|mir)\\b");

    /** The name of a field that is some person's. */
    static final Pattern PERSONAL_FIELD =
            words("(?:first|last|full|given|family|sur|vor|nach)_?name|employee|patient|candidate|applicant"
                    + "|salary|wage|gehalt|passport|ssn|iban|dob|birth_?(?:day|date)|date_?of_?birth|diagnosis");

    /** The name of a field that holds a second person. */
    static final Pattern RELATION_FIELD = words(
            "manager|supervisor|spouse|partner|child(?:ren)?|dependents?|mother|father|emergency_?contact"
                    + "|next_?of_?kin|colleagues?|reports|referee|witness|(?:reported|approved|created|reviewed)_?by|author|assignee");

    private PersonWords() {}

    private static Pattern words(String alternatives) {
        String letter = "[\\p{L}\\d&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]";
        return Pattern.compile("(?<!" + letter + ")(?:" + alternatives + ")(?!" + letter + ")");
    }
}
