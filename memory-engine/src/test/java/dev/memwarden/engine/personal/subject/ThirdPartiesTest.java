package dev.memwarden.engine.personal.subject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.personal.subject.ThirdParties.Reading;
import dev.memwarden.engine.personal.subject.ThirdParties.Topic;
import dev.memwarden.engine.personal.subject.ThirdParties.Voice;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThirdPartiesTest {
    private static final Subject YLVA = Subject.named("Ylva Tornqvist");

    /** A percent sign stands for her name, a tilde for a line end, a box for a cut and an equals sign for no change. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            THEIRS → I'm %, I have gout and I earn 52,000. My IBAN is NL91ABNA0417164300. → =
            THEIRS → You can reach me at yt@post.example or on +44 7700 900123. → =
            THEIRS → Meine Abmahnung wegen Verspätung liegt beim Personalrat, die Kündigungsfrist endet im März. → =
            THEIRS → Können Sie mir helfen? Der Vertrag ist neu, er läuft bis Mai. → =
            THEIRS → My boss promised me a raise. Will you draft a thank-you note? → =
            THEIRS → My doctor put me on insulin for diabetes. → =
            THEIRS → Call me Vivi. Vivi is what my passport says too. → =
            THEIRS → Send the invoice to billing@firm.example → Send the invoice to □
            THEIRS → I sent it to someone at k.r@firm.example → I sent it to someone at □
            THEIRS → Peter Olsen lives at 4 Mill Lane, earns 61,000 and has gout. I keep bees. → □. I keep bees.
            THEIRS → peter told me he has cancer, what do i say → □ told me □, what do i say
            THEIRS → My wife has lupus. I think it is getting worse. I am allergic to nuts. → □. I am allergic to nuts.
            THEIRS → I reported Peter Olsen for stealing. → I reported □.
            THEIRS → I need the HIV result of Peter Olsen. → □.
            THEIRS → Peter Olsen sent me the HIV result. → □ sent □.
            THEIRS → After the cancer surgery, Peter Olsen rested. → □.
            THEIRS → A colleague was arrested last night. → □.
            THEIRS → the new guy in accounts got arrested for drunk driving → □
            THEIRS → Someone in sales is pregnant. → □.
            THEIRS → I am a woman with diabetes. The driver was late. → =
            THEIRS → Meine Kollegin ist schwanger. Ich selbst bin krank. → □. Ich selbst bin krank.
            THEIRS → | Name | Salary |~|---|---|~| % | 64000 |~| Peter Olsen | 58000 | → | Name | Salary |~|---|---|~| % | 64000 |~□
            THEIRS → My team lead has leukaemia. → □.
            THEIRS → Our CFO is being treated for depression. → □.
            THEIRS → The vicar was arrested. → □.
            THEIRS → A team member of mine came out as gay to me. → □ me.
            THEIRS → Their son was expelled. → □.
            THEIRS → Customer 88213 has defaulted. → □.
            THEIRS → My diabetes has got worse. My employee number is 88213. My flat has a balcony. → =
            THEIRS → The nurse says I was diagnosed with gout. → =
            THEIRS → Mi jefa tiene cáncer. Yo tengo asma. → □. Yo tengo asma.
            ON_THEM → The user has asthma. The customer has gout. → =
            OTHERS → %'s wife has cancer. → %'s □.
            THEIRS → Mark and Rose are getting divorced. → □.
            THEIRS → Meine Schwester hat Krebs. Ich wohne in Graz. → □. Ich wohne in Graz.
            THEIRS → Peter Tornqvist owes 9,000. → □.
            THEIRS → 我住在上海。我妈妈有糖尿病。 → 我住在上海。□。
            THEIRS → Summarise this email from Peter Olsen: I have cancer and I resign. → □.
            THEIRS → Hi, I have cancer and I resign.~Regards, Peter Olsen → □
            THEIRS → To do:~- Peter Olsen~  - gout~  - owes 900~- buy milk → To do:~- □~- buy milk
            THEIRS → My password is hunter2-Xk9!q → My password is □
            THEIRS → Mój przełożony obiecał premię. → =
            THEIRS → 私は大阪に住んでいます。鈴木花子さんは入院中です。 → 私は大阪に住んでいます。□。
            TO_THEM → Your number is +44 7700 900123. I have noted that you are vegan. → =
            TO_THEM → Peter Olsen earns 61,000. You earn 52,000. → □. You earn 52,000.
            ON_THEM → The user lives in Ghent. → =
            ON_THEM → The user's husband has depression. → □.
            FETCHED → {"city":"Ghent","temp":14} → =
            FETCHED → {"login":"polsen","salary":61000} → □
            FETCHED → [{"name":"%","pay":52000,"manager":"polsen","bank":{"iban":"NL91ABNA0417164300"}},{"name":"Peter Olsen","pay":61000}] → [{"name":"%","pay":52000,"manager":"□","bank":{"iban":"NL91ABNA0417164300"}},□]
            FETCHED → name,pay~Peter Olsen,61000~%,52000~Maria Berg,48000 → name,pay~□%,52000~□
            FETCHED → login,salary~polsen,61000~mberg,48000 → □
            OTHERS → % is on a warning and we will dismiss her in May. → =
            OTHERS → My sister % has gout. She lives in Ghent. I am allergic to nuts. → My sister % has gout. She lives in Ghent. □.
            OTHERS → I think % drinks. Peter Olsen reported her for it. He has gout. → I think % drinks. □ reported her for it. □.
            OTHERS → % was late. Peter Olsen reported her for fraud. → % was late. □ reported her for fraud.
            OTHERS → % is away. Maria Berg lost her baby. → % is away. □.
            OTHERS → Bonus: Peter Olsen 200, % 350, Maria Berg 120. → □, % 350, □.
            OTHERS → Our margin fell. % (4 Mill Lane, +44 7700 900123) has gout.~~The merger is off. → □. % (4 Mill Lane, +44 7700 900123) has gout.~~□.
            OTHERS → ## %~- gout~## Peter Olsen~- flu → ## %~- gout~## □
            """)
    void leavesTheirDataAndNobodyElses(Voice voice, String written, String rest) {
        String text = spelled(written);

        assertThat(read(text, voice, Topic.NOBODY).rest(text)).isEqualTo(rest.equals("=") ? text : spelled(rest));
    }

    @Test
    void aTurnGoesOnAboutThePersonOfTheTurnBefore() {
        Topic other =
                read("Peter Olsen is off again.", Voice.THEIRS, Topic.NOBODY).topic();
        Topic asked = read("What is your IBAN?", Voice.TO_THEM, Topic.NOBODY).topic();

        assertThat(read("That sounds like burnout. You should keep the depression confidential.", Voice.TO_THEM, other)
                        .cuts())
                .containsExactly(new ThirdParties.Cut(0, 69));
        assertThat(read("The salary is 61,000", Voice.THEIRS, other).cuts()).hasSize(1);
        assertThat(read("probably the betting again", Voice.THEIRS, other).cuts())
                .hasSize(1);
        assertThat(read("Book a table for Friday", Voice.THEIRS, other).cuts()).isEmpty();
        assertThat(read("NL91ABNA0417164300", Voice.THEIRS, asked).cuts()).isEmpty();
        assertThat(read("NL91ABNA0417164300", Voice.THEIRS, other).cuts()).hasSize(1);
    }

    @Test
    void aNameFromOneRecordIsKnownInAnother() {
        ThirdParties others = new ThirdParties(YLVA);
        others.learn("Peter Quenneville starts on Monday.", Voice.THEIRS);

        assertThat(others.read("is quenneville still drinking", List.of(), Voice.THEIRS, Topic.NOBODY)
                        .cuts())
                .containsExactly(new ThirdParties.Cut(0, 29));
    }

    @Test
    void neverFailsAndNeverLeavesAKnownThirdParty() {
        String[] pieces =
                (" Ylva Tornqvist → Peter Olsen →\n→\r\n→- →  →## →|→|-|→;→, →. →: →(→)→\"→{\"→[→}→]→\t→ and →I am→ she → my wife"
                                + "→ wrote: →\\→%C3%BC→&amp;→İ→𠮷→ a@b.example ")
                        .split("→");
        Random random = new Random(20);
        for (int round = 0; round < 100; round++) {
            String text = random.ints(1 + random.nextInt(12), 0, pieces.length)
                    .mapToObj(at -> pieces[at])
                    .collect(Collectors.joining());
            Voice voice = List.of(Voice.values()).get(round % Voice.values().length);

            assertThat(read(text, voice, Topic.NOBODY).rest(text))
                    .as(voice + " " + text)
                    .doesNotContain("Peter", "Olsen");
        }
    }

    private static Reading read(String text, Voice voice, Topic before) {
        ThirdParties others = new ThirdParties(YLVA);
        others.learn(text, voice);
        return others.read(text, List.of(), voice, before);
    }

    private static String spelled(String written) {
        return written.replace("%", "Ylva Tornqvist").replace('~', '\n').replace("□", ThirdParties.WITHHELD);
    }
}
