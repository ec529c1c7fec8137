package dev.memwarden.engine.personal.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.VaultException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeadsTest {
    private static final Subject SUBJECT = Subject.named("Maëlle Grünwalder");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            OWN   | I'm Maëlle Grünwalder, née Tarvainen.                      | other-name=Tarvainen
            OWN   | Tarvainen is my maiden name.                               | other-name=Tarvainen
            OWN   | Until my divorce I signed as Maëlle Tarvainen.             | other-name=Tarvainen
            OWN   | Mon numéro de dossier RH est 4471902.                      | number=4471902
            OWN   | My order number is 4471902.                                |
            NAMED | Maëlle Grünwalder, 04.05.1981, Ward 4                      | birth-date=04.05.1981
            OWN   | Everyone calls me Mimsy.                                   | nickname=Mimsy
            OWN   | my staff no is QX-40917                                    | number=QX-40917
            OWN   | Ich bin am 7. März 1979 geboren.                           | birth-date=7. März 1979
            OWN   | J'habite 12 rue des Aulnes à Metz.                         | address=12 rue des Aulnes
            OWN   | my discord is quillfox                                     | handle=quillfox
            OWN   | You can reach me on +44 7700 900555.                       | phone=+44 7700 900555
            OWN   | My son's student number is S-99182.                        |
            OWN   | Send a mail to orders@shop.example about invoice A-100234. |
            OWN   | I was born in Leeds and left on 3 May 2004.                |
            NAMED | Maëlle Grünwalders Kündigung ist am Montag eingegangen, Kundennummer 71-204-663. | number=71-204-663
            NAMED | Customer K-55120 (Maëlle Grünwalder) complained.           | number=K-55120
            NAMED | Maëlle Grünwalder <mimsy@post.example>                     | email=mimsy@post.example
            NAMED | Maëlle Grünwalder (born 4 May 1981, Erlenweg 3) is ill.    | birth-date=4 May 1981;address=Erlenweg 3
            NAMED | {"name":"Maëlle Grünwalder","customer_id":"88120-44"}      | number=88120-44
            NAMED | My sister Maëlle Grünwalder is ill.                        | relation=My sister
            NAMED | Maëlle Grünwalder is our treasurer.                        | description=our treasurer
            NAMED | Our customer Maëlle Grünwalder called about order B-771203. |
            NAMED | Maëlle Grünwalder met Ola Berg, born 1 June 1960.          |
            NAMED | Maëlle Grünwalder called. My phone is +44 7700 900555.     |
            NAMED | Meet Maëlle Grünwalder at 4 Mill Lane.                     |
            """)
    void learnsOnlyWhatIsTheirs(LeadReader.Voice voice, String text, String leads) {
        assertThat(LeadReader.read(SUBJECT, text, new SubjectMatcher(SUBJECT).find(text), voice))
                .extracting(reading -> reading.lead().identifier())
                .containsExactlyInAnyOrder(leads == null ? new String[0] : leads.split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            staff=QX-40917            | badge qx40917 was used         | true
            staff=QX-40917            | QX 40917 left                  | true
            staff=QX-40917            | QX-40918 and QX-40917-2        | false
            dob=1979-03-07            | born on March 7th, 1979        | true
            date of birth=07.03.1979  | urodzona 7 marca 1979          | true
            dob=1979-03-07            | 1979年3月7日                    | true
            dob=1979-03-07            | on 8.3.1979                    | false
            address=Hauptstraße 9, Ulm | an die Hauptstr. 9 liefern    | true
            address=Flat 2, 14 Mill Lane | send it to 14 Mill Ln       | true
            address=14 Mill Lane      | send it to 41 Mill Lane        | false
            nickname=Mimsy            | mimsy is late                  | true
            former-name=Tarvainen     | M. Tarvainen signed            | true
            former-name=Tarvainen     | It was Peter Tarvainen who signed | false
            relation=my sister        | die Kinder meiner Schwester    | true
            relation=my sister        | his sister, and my sister Anna  | false
            role=our treasurer        | the treasurer of another club  | false
            """)
    void findsALeadAsPeopleWriteIt(String identifier, String text, boolean found) {
        assertThat(new LeadMatcher(SUBJECT, List.of(Lead.given(identifier)), List.of())
                        .find(text)
                        .isEmpty())
                .isEqualTo(!found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"C-1042", "=C-1042", "staff=", "staff=7", "dob=spring 1979"})
    void refusesAnIdentifierThatCannotBeSearchedFor(String identifier) {
        assertThatThrownBy(() -> SUBJECT.with(Subject.Term.OTHER, identifier)).isInstanceOf(VaultException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Richard Thornquist      | dick thornquist rang                 | SHORT_FORM
            Dick Thornquist         | Ask Richard Thornquist               | SHORT_FORM
            Małgorzata Jabłońska    | byłem z gosią jabłońską w kinie      | SHORT_FORM
            Ana Belén Ortuño Pardo  | Ana Belén Ortuño no vino             | SHORT_FORM
            Dmitri Shcherbakov      | Der Fahrer Dimitrij Schtscherbakow   | NEAR_SPELLING
            Samir Bakhtiari         | اتصل سمير بختياري أمس                | NEAR_SPELLING
            דניאל מזרחי             | I met Daniel Mizrahi today           | NEAR_SPELLING
            Peter Smith             | Peter;Sales;Smith;4100               | SPLIT_NAME
            Ivan Sokolov            | Звонила Ивана Соколова               | NEAR_SPELLING
            Ida Quarn               | It is in the Ida Quarn Library       | LONGER_NAME
            Ida Quarn               | Nous sommes rue Ida Quarn            | LONGER_NAME
            Ana Belén Ortuño Pardo  | Belén Ana Pardo Ortuño no vino       | LONGER_NAME
            Maëlle Grünwalder       | =?ISO-8859-1?Q?Ma=EBlle_Gr=FCnwalder?= | ENCODED
            Maëlle Grünwalder       | Von MaÃ«lle GrÃ¼nwalder              | ENCODED
            """)
    void offersALikenessOfTheName(String name, String text, Clue clue) {
        SubjectMatcher matcher = new SubjectMatcher(Subject.named(name));

        assertThat(Stream.concat(matcher.find(text).stream(), matcher.findEncoded(text).stream())
                        .map(Mention::clue)
                        .min(Comparator.naturalOrder()))
                .contains(clue);
    }

    @Property(tries = 300, seed = "20")
    void everyPlaceLiesInTheText(
            @ForAll
                    @StringLength(max = 60)
                    @Chars({
                        'a', 't', 'Q', 'B', '1', '9', ' ', '.', ',', '-', '@', '=', '?', '(', '"', '\n', 'Ã', '¼', 'ß',
                        '姉', '%'
                    })
                    String noise) {
        String text = noise + " my sister Maëlle Grünwalder " + noise;
        List<Lead> leads = Stream.of("id=Q-1991", "dob=1.9.1991", "address=Qat 19", "relation=sister")
                .map(Lead::given)
                .toList();
        Stream<Mention> places = Stream.of(
                        Arrays.stream(LeadReader.Voice.values())
                                .flatMap(voice ->
                                        LeadReader.read(SUBJECT, text, new SubjectMatcher(SUBJECT).find(text), voice)
                                                .stream())
                                .map(LeadReader.Reading::place),
                        new LeadMatcher(SUBJECT, leads, List.of())
                                .find(text).stream().map(LeadMatcher.Hit::place),
                        Encodings.in(text).stream().map(one -> new Mention(one.start(), one.end(), Clue.ENCODED)))
                .flatMap(Function.identity());

        assertThat(places)
                .allMatch(place -> 0 <= place.start() && place.start() <= place.end() && place.end() <= text.length());
    }
}
