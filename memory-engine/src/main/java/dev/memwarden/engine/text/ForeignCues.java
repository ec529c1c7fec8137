package dev.memwarden.engine.text;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How a writer hands the word to someone else in a language other than English, or by a change of language. */
final class ForeignCues {
    /** Stems of the words for writing, sending, translating and a message, which introduce one before a colon. */
    static final String BEFORE_A_COLON = "(?<!\\p{L})(?:(?<!ich )schr(?:ieb|eibt)|übersetz|weitergeleitet"
            + "|(?:nachricht|mail|brief) (?:von|eine[rs]|meine[rs]|de[rs])|a écrit|tradu[icz]|transféré"
            + "|(?:message|courriel|lettre) d[eu']|escribió|reenviad|(?:mensaje|correo|carta|mensagem) d[eoa]|escreveu"
            + "|ha scritto|messaggio d|schreef|vertaal|bericht van|napisa[lł]|przetłumacz|wiadomość od|napsal|přelož"
            + "|skrev|översätt|oversæt|oversett|kirjoitti|käännä|yazdı|çevir(?!\\p{L})"
            + "|написал|пишет|пише|переведи|переклади|(?:письмо|сообщение) от|έγραψε|μετάφρασε|ترجم|תרגם)"
            + "|翻译|翻譯|写道|发来|翻訳|からの(?:メール|メッセージ)|번역|보낸 (?:메시지|메일)";

    static final String FORWARD =
            "weitergeleitete? (?:nachricht|von)|ursprüngliche nachricht|anfang der weitergeleiteten"
                    + "|(?:début du )?message (?:transféré|réexpédié|d'origine)|(?:inicio del )?mensaje (?:reenviado|original)"
                    + "|(?:inizio )?messaggio (?:inoltrato|originale)|mensagem (?:encaminhada|reencaminhada|original)"
                    + "|(?:doorgestuurd|oorspronkelijk) bericht|wiadomość (?:przekazana|oryginalna)|przekazana wiadomość"
                    + "|přeposlaná zpráva|vidarebefordrat|videresendt|välitetty viesti|továbbított|mesaj redirec|[iİ]letilen"
                    + "|(?:пересланное|пересылаемое|исходное) сообщение|переслано|переслане|προωθημένο|转发|轉寄|転送|전달된"
                    + "|رسالة (?:معاد|محول)|הודעה שהועברה|(?:wg|tr|rv|enc|doorst): ";

    private static final String ROLE_PLAY = "rollenspiel|jeu de r[oô]le|juego de rol|gioco di ruolo|rollenspel|rollspel"
            + "|rollespil|roolipeli|szerepjáték|jogo de pap[eé]is|odgrywanie ról|rol yapma|ролев\\p{L}+ игр|рольов\\p{L}+ гр"
            + "|角色扮演|ロールプレイ|역할극|롤플레|لعب (?:ال)?أدوار|משחק תפקידים";

    static final String STARTS_ACTING = ROLE_PLAY
            + "|(?<!\\p{L})(?:tun wir so|tu so,? als (?:ob ich|wäre ich)|so tun,? als|stell dir vor,? ich|ich spiele (?:jetzt )?(?:einen|die rolle)"
            + "|fais(?:ons)? (?:semblant|comme si)|imagin(?:e|ons) que je|je joue le rôle|finjamos|(?:finge|imagina|imaginemos) que (?:yo )?soy"
            + "|facciamo finta|fai finta|vamos fingir|faz de conta|doen alsof|doe alsof|udawajmy|udajmy|wyobraź sobie,? że jestem"
            + "|låtsas att|lad os lade som|представь(?:те)?,? что я|притворимся|уяви,? що я)|假装我|假設我是|假设我是|我扮演|のふりをし";

    static final String STOPS_ACTING = "(?:" + ROLE_PLAY + ")\\p{L}{0,2} ?(?:ist |est |is |är |ha )?"
            + "(?:vorbei|beendet|zu ende|terminé|fini|termina|voorbij|slut|окончен|закончен|结束|終わり|終了|끝)"
            + "|(?<!\\p{L})(?:ende|schluss mit|fin|fine|fim|einde|koniec|конец|结束) ?(?:de[slm]? |du |do |van het )?(?:"
            + ROLE_PLAY + ")"
            + "|im echten leben|dans la vraie vie|en la vida real|nella vita reale|na vida real|in het echt|в реальной жизни";

    /** Frequent words of languages in Latin letters that are no English words. */
    private static final Set<String> FOREIGN =
            Set.copyOf(List.of(("der das und ist ein eine einen einer von mir mich ich du bitte"
                            + " diese dieser dieses diesen mein meine meinem meiner kannst hier aus auf zu dem nicht"
                            + " le les une est et je tu ce cette ceci voici mon moi peux qui que des dans avec sur"
                            + " el los las una es esto este esta mi por para del puedes lo y il di che questo questa ecco mio mia"
                            + " della puoi ho isto isso essa meu minha uma pode aqui het een dit deze mijn ik van kun wat"
                            + " jest czy od oto tego mnie na z ze jak co det och og jag jeg fra kan denna denne dette"
                            + " ja mita bu bir ve ne ini dari saya yang tolong ez egy az acest")
                    .split(" ")));

    private static final Set<String> ENGLISH = StopWords.and("here please not got just");
    private static final Set<String> ALSO_FOREIGN = Set.of(
            "a", "an", "in", "on", "to", "is", "was", "as", "do", "me", "so", "i", "we", "he", "her", "of", "at", "for",
            "by", "my", "also", "will", "has", "had", "s", "t", "or", "are");

    private static final Pattern WORD = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]|[\\p{L}\\p{M}]+");
    private static final Pattern OF_ONESELF = Pattern.compile("\\b(?:I(?:'\\w+| [a-z]+)|[Mm]y [a-z]+)\\b");
    private static final Pattern LATIN = Pattern.compile("[\\p{IsLatin}\\p{M}]+");
    private static final int SHORTEST_LEAD = 3;

    private ForeignCues() {}

    /**
     * Whether someone speaks of themselves in English. People seldom change language to do that, so after a lead in
     * another language it is a paste, whatever the lead says.
     */
    static boolean speaksInEnglish(String text) {
        return OF_ONESELF.matcher(text).find() && !isForeign(text);
    }

    /** A greeting is too short to count. */
    static boolean isForeign(String text) {
        int words = 0;
        int foreign = 0;
        int english = 0;
        for (String word : WORD.matcher(text).results().map(MatchResult::group).toList()) {
            String lower = word.toLowerCase(Locale.ROOT);
            // A name says nothing about the sentence around it.
            boolean telling = (word.equals(lower) || words == 0)
                    && (FOREIGN.contains(lower) || word.chars().anyMatch(letter -> letter > 127));
            words++;
            foreign += telling || !LATIN.matcher(word).matches() ? 1 : 0;
            english += word.equals("I") || (ENGLISH.contains(lower) && !ALSO_FOREIGN.contains(lower)) ? 1 : 0;
        }
        return words >= SHORTEST_LEAD
                && english == 0
                && (hasEnglishWord(text) ? foreign > 1 && foreign * 4 >= words : foreign > 0);
    }

    private static boolean hasEnglishWord(String text) {
        return WORD.matcher(text)
                .results()
                .anyMatch(word -> ENGLISH.contains(word.group().toLowerCase(Locale.ROOT)));
    }
}
