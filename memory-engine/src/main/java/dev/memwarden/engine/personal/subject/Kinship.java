package dev.memwarden.engine.personal.subject;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Words for the relatives of whom a writer has one, or few. Stored hashes depend on them: add words, and change none. */
final class Kinship {
    /** Each line is one relative. A word that ends in a hyphen takes any short ending. */
    private static final Map<String, String> RELATIVE = table("""
            sister sis schwester soeur hermana sorella irmã zus zusje siostr- sestr- сестр- syster- søster- sisko- nővér- húgom ablam- sora αδελφή αδερφή أختي אחותי बहन 姉 妹 姐 언니 누나 여동생
            brother bruder frère hermano fratello irmão broer brat brata bratem bratu bratr- брат брата брату братом bror veli veljeni bátyám öcsém abim- kardeş- fratele αδελφός αδερφός أخي אחי भाई 兄 弟 哥 오빠 남동생
            mother mum mom mutter mama mère maman madre mamma mãe moeder matka matki mamą mamy mamie мать маме маму äiti- anyám annem- μητέρα أمي אמא माँ 母 妈 엄마 어머니
            father dad vater papa père padre pai vader ojciec ojca tata otec отец отца папе pappa isäni apám babam- tatăl πατέρας أبي אבא पिता 父 爸 아빠 아버지
            wife ehefrau épouse esposa moglie echtgenote żona żony żonie żoną żonę manželk- жена жены жене жену женой дружин- hustru vaimo- feleség- karım- soția σύζυγος زوجتي אשתי पत्नी 妻 아내
            husband ehemann mari marido esposo marito echtgenoot mąż męża mężem manžel муж мужа мужу мужем férjem- kocam- soțul زوجي בעלי पति 夫 남편
            daughter tochter fille hija figlia filha dochter córk- dcer- дочь дочер- dotter datter tytär tyttäreni lányom- kızım- fiica κόρη ابنتي בתי बेटी 娘 딸
            son sohn fils hijo figlio filho zoon syn syna synem сын сыну poikani fiam oğlum- fiul γιος ابني בני बेटा 아들
            grandmother grandma granny oma großmutter abuela nonna avó babci- бабушк- mormor farmor
            grandfather grandpa opa großvater abuelo nonno dziadek дедушк- morfar farfar
            aunt tante tía zia ciocia тётя
            uncle onkel oncle tío zio oom wujek дядя
            niece nichte sobrina sobrinha
            nephew neffe neveu sobrino sobrinho
            cousin cousine cugino cugina kuzyn-
            girlfriend fiancée novia fidanzata namorada
            boyfriend fiancé novio fidanzato namorado""");

    private static final int LONGEST_ENDING = 4;

    private Kinship() {}

    private static Optional<String> of(Word word) {
        String plain = word.plain();
        String relative = RELATIVE.get(plain);
        for (int end = plain.length(); relative == null && end >= Math.max(4, plain.length() - LONGEST_ENDING); end--) {
            relative = RELATIVE.get(plain.substring(0, end) + "-");
        }
        return Optional.ofNullable(relative);
    }

    /** The relative that starts at this word, which in Korean is one syllable of several. */
    static Optional<String> at(Passage passage, int index) {
        if (passage.word(index).unspaced()) {
            String text = passage.folded().text();
            int start = passage.word(index).start();
            for (int end = Math.min(text.length(), start + 3); end > start + 1; end--) {
                String relative = RELATIVE.get(text.substring(start, end));
                if (relative != null) {
                    return Optional.of(relative);
                }
            }
        }
        return of(passage.word(index));
    }

    /** Whether nothing before the word makes it another's relative. Only after "my" is "son" English. */
    static boolean isWritersOwn(Passage passage, int at) {
        String before =
                passage.gapAfter(at - 1).matches("[ ']") ? passage.word(at - 1).plain() : "";
        return isUsers(passage, at)
                || SmallWords.MY.contains(before)
                || !(SmallWords.ANOTHERS.contains(before)
                        || passage.word(at).plain().equals("son"));
    }

    /** As a fact has it: "the user's sister". */
    static boolean isUsers(Passage passage, int at) {
        return passage.has(at - 2) && passage.word(at - 2).plain().equals("user");
    }

    static Optional<String> in(String phrase) {
        Passage passage = Passage.of(phrase);
        return IntStream.range(0, passage.words().size())
                .mapToObj(index -> at(passage, index))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Map<String, String> table(String lines) {
        Map<String, String> table = new HashMap<>();
        lines.lines()
                .forEach(line ->
                        SmallWords.words(line).forEach(word -> table.put(word, line.substring(0, line.indexOf(' ')))));
        return table;
    }
}
