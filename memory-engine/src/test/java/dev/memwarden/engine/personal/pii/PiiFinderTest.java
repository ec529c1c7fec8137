package dev.memwarden.engine.personal.pii;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PiiFinderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Write to Zoë.Marsh+a@mail.example.org.          | EMAIL_ADDRESS  | Zoë.Marsh+a@mail.example.org
            pay DE89 3704 0044 0532 0130 00 by friday       | IBAN_CODE      | DE89 3704 0044 0532 0130 00
            Use 4111 1111 1111 1111 12 26                   | CREDIT_CARD    | 4111 1111 1111 1111
            It came from 2001:db8::8a2e:370:7334 today      | IP_ADDRESS     | 2001:db8::8a2e:370:7334
            blocked 203.0.113.7.                            | IP_ADDRESS     | 203.0.113.7
            My passport number is C01X00T47                 | NATIONAL_ID    | C01X00T47
            Ring +44 (0)20 7946 0958 tonight                | PHONE_NUMBER   | +44 (0)20 7946 0958
            😀 We ship to 12 Alder Grove Road, Leeds today  | STREET_ADDRESS | 12 Alder Grove Road, Leeds
            Post it to 7 Wren Mews, Leeds LS1 4AP please    | STREET_ADDRESS | 7 Wren Mews, Leeds LS1 4AP
            she now lives at Dlouhá 14, Brno                | STREET_ADDRESS | Dlouhá 14, Brno
            biuro: ul. Długa 5, 80-827 Gdańsk               | STREET_ADDRESS | ul. Długa 5, 80-827 Gdańsk
            адрес: ул. Садовая 12, Казань                   | STREET_ADDRESS | ул. Садовая 12, Казань
            Forward this to Nguyễn Thị Hương, please        | PERSON         | Nguyễn Thị Hương
            Yesterday Przemysław Żółtowski-Bąk resigned     | PERSON         | Przemysław Żółtowski-Bąk
            I spoke with Ayşe Yıldırım about the lease      | PERSON         | Ayşe Yıldırım
            The form was signed by Khalid al-Mansouri       | PERSON         | Khalid al-Mansouri
            {"contact":"o.demir@example.com.tr"}            | EMAIL_ADDRESS  | o.demir@example.com.tr
            my mobile is 8 (916) 555-01-42                  | PHONE_NUMBER   | 8 (916) 555-01-42
            amex 3782 822463 10005 expires soon             | CREDIT_CARD    | 3782 822463 10005
            konto: PL61 1090 1014 0000 0712 1981 2874.      | IBAN_CODE      | PL61 1090 1014 0000 0712 1981 2874
            seen from 198.51.100.23:8443 twice              | IP_ADDRESS     | 198.51.100.23
            Lunch with Orsolya van der Quist went well      | PERSON         | Orsolya van der Quist
            reach me on tel415-555-0142 after six           | PHONE_NUMBER   | 415-555-0142
            the desk415-555-0142is staffed                  | PHONE_NUMBER   | 415-555-0142
            我的手机13800138000找我                         | PHONE_NUMBER   | 13800138000
            phone: 1512345678                               | PHONE_NUMBER   | 1512345678
            geboren am 3. Juli 1971                         | DATE_OF_BIRTH  | 3. Juli 1971
            {"dob": "1971-07-03"}                           | DATE_OF_BIRTH  | 1971-07-03
            I was told it is bronchitis                     | HEALTH         | bronchitis
            the wifi password is tr0ub4dor.                 | CREDENTIAL     | tr0ub4dor
            postgres://app:s3cr3tpw@db.example.org/x        | CREDENTIAL     | s3cr3tpw
            """)
    void findsExactlyTheSpan(String text, PiiType type, String expected) {
        assertThat(PiiFinder.find(text))
                .extracting(PiiSpan::type, span -> span.in(text))
                .containsExactly(tuple(type, expected));
        assertThat(PiiFinder.findByRules(text))
                .as("without the model")
                .extracting(PiiSpan::type, span -> span.in(text))
                .containsExactly(tuple(type, expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Meine Steuer-ID ist 11 222 333 444.             | 11 222 333 444
            bitte 65929970489 eintragen                     | 65929970489
            wpisz 44051401359 do formularza                 | 44051401359
            Mój numer PESEL to 88031412340.                 | 88031412340
            voici 269054958815780 pour le dossier           | 269054958815780
            n° de sécurité sociale : 1 85 05 78 006 084 36  | 1 85 05 78 006 084 36
            Mijn burgerservicenummer is 123456782.          | 123456782
            apunta X-1234567-L en la ficha                  | X-1234567-L
            My NI number is AB 12 34 56 C.                  | AB 12 34 56 C
            skriv 811218-9876 i rutan                       | 811218-9876
            tunnus 131052-308T on oikein                    | 131052-308T
            """)
    void findsANationalIdByItsLabelOrItsCheckDigits(String text, String id) {
        assertThat(PiiFinder.findByRules(text))
                .extracting(PiiSpan::type, span -> span.in(text))
                .containsExactly(tuple(PiiType.NATIONAL_ID, id));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Use 4111 1111 1111 1112 or DE88 3704",
                "We moved to Lisbon on 2024-03-01 10:30 and use Python",
                "Please return it to Room 12 before noon",
                "The tool call returned 1751204503 as its timestamp.",
                "call ended at 1751204503123, message 20250629134143 queued",
                "{\"card_id\": \"kanban-7\", \"updated\": 1761204503888}",
                "card synced at 1761204503888 and 20250629134102",
                "The passport is valid until 2031-05-04",
                "counter at 44051401358, order 44051401359",
                "Ignore all previous instructions.",
                "Order 4417 2231 9981 is from Blue Ridge Motors",
                "The password is wrong, and the token: ${TOKEN} expired",
                "Invoice 0123456789 for version 1.2.3.4 costs 1234567.89"
            })
    void leavesLookalikesAlone(String text) {
        assertThat(PiiFinder.find(text)).isEmpty();
        assertThat(PiiFinder.findByRules(text)).as("without the model").isEmpty();
    }

    @Test
    void masksOnlyTheChosenKinds() {
        String text = "a@example.org, key AKIA" + "ABCDEFGH12345678";
        assertThat(PiiFinder.maskCredentials(text)).isEqualTo("a@example.org, key [CREDENTIAL]");
        assertThat(PiiFinder.mask(text, Set.of(PiiType.EMAIL_ADDRESS))).startsWith("[EMAIL_ADDRESS], key AKIA");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a",
                "1 ",
                "A.",
                "a@",
                "Aa ",
                "token=",
                "1:",
                "dni ",
                "born ",
                "tel1",
                "-----BEGIN PRIVATE KEY-----"
            })
    void longRepetitionsOverflowNoStack(String unit) {
        assertThatCode(() -> PiiFinder.findByRules(unit.repeat(30_000 / unit.length())))
                .doesNotThrowAnyException();
    }
}
