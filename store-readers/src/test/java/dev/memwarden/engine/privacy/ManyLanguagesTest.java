package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Invented people, each known by one kind of identifier only, erased from one imported file. */
class ManyLanguagesTest extends PrivacyFixture {
    /** A record's id says whose it is, or that it must stay. Then come its account, its text and further fields. */
    private static final String RECORDS = """
            pl-1   | ola   | Umowę podpisałam wczoraj z Grzegorzem Brzęczyszczykiem.
            pl-2   | ola   | BRZECZYSZCZYK, Grzegorz: faktura 12
            pl-3   | ola   | Dzień dobry wszystkim | "name":"Grzegorz Brzęczyszczyk"
            stay-1 | ola   | Grzegorz Wójcik przyjdzie jutro.
            tr-1   | can   | İPEK IŞIKÇI'nın raporu hazır.
            tr-2   | can   | Toplantı notları | "session_id":"call-ipek-isikci-2026"
            stay-2 | can   | İpek Işıkçıoğlu izinli.
            vi-1   | lan   | Chị Đặng Thị Thuỳ đã gọi.
            vi-2   | lan   | Scan attached | "file":"cv_Dang_Thi_Thuy.pdf"
            stay-3 | lan   | Đặng Thị Mai đã gọi.
            ru-1   | oleg  | Передай документы Юлии Щербаковой до пятницы.
            ru-2   | oleg  | I work with Yulia Shcherbakova.
            ru-3   | oleg  | Щербакова Юлия Андреевна, отдел кадров
            stay-4 | oleg  | Юрий Щербаков в отпуске.
            ja-1   | ken   | 来週、長谷川美咲さんと打ち合わせ。
            ja-2   | ken   | 担当者を変更 | "owner":{"label":"長谷川　美咲"}
            stay-5 | ken   | 長谷川健太さんは出張中。
            ar-1   | omar  | اجتمعت مع سامي وفاطمه الزهراني أمس
            stay-6 | omar  | اتصل خالد الزهراني
            nl-1   | piet  | Bel Anne-Fleur van 't Hoff morgen.
            nl-2   | piet  | See https://hr.example/p?n=Hoff%2C+Anne-Fleur+van+%27t
            stay-7 | piet  | Anne de Wit belt morgen.
            mail-1 | zoe   | My e-mail is Z.Quarn+shop@Example.net
            mail-2 | z.quarn@example.net | I keep bees.
            stay-8 | zoe   | Write to liz.quarn@example.net
            tel-1  | max   | Позвони на +7 916 555-01-42
            tel-2  | max   | https://crm.example/?tel=916+555+01+42
            stay-9 | max   | Позвони на +7 916 555-01-43
            id-1   | mark  | I live in Zwickelstadt.
            stay-a | marko | Please mark this as done.
            id-2   | kim_lee | I collect stamps.
            stay-b | kim_lee_jr | I collect coins.
            id-3   | mquarnby | I keep hens.
            """;

    private static final Map<String, Subject> SUBJECTS = new TreeMap<>(Map.of(
            "pl", Subject.named("Grzegorz Brzęczyszczyk"),
            "tr", Subject.named("İpek Işıkçı"),
            "vi", Subject.named("Đặng Thị Thùy"),
            "ru", Subject.named("Юлия Щербакова"),
            "ja", Subject.named("長谷川 美咲"),
            "ar", Subject.named("فاطمة الزهراني"),
            "nl", Subject.named("Anne-Fleur van 't Hoff"),
            "mail", Subject.NOBODY.with(Subject.Term.EMAIL, "z.quarn@example.net"),
            "tel", Subject.NOBODY.with(Subject.Term.PHONE, "8 916 555 01 42"),
            "id",
                    Subject.NOBODY
                            .with(Subject.Term.USER_ID, "mark")
                            .with(Subject.Term.USER_ID, "kim_lee")
                            .with(Subject.Term.USER_ID, "mquarnby")));

    @Test
    void erasesEachPersonAndNobodyElseForGood() throws IOException {
        load("grzegorz-brzeczyszczyk and mquarnby.jsonl");
        vault.lifecycle().consolidate(Progress.NONE);
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        String[] needles = {
            "czyszczyk",
            "isikci-",
            "dang_thi",
            "щербакова",
            "shcherbakova",
            "美咲",
            "فاطمه",
            "fleur",
            "quarn+",
            "555-01-42",
            "zwickelstadt",
            "stamps",
            "mquarnby"
        };
        assertThat(pagesOf(vault)).contains(needles);

        List<Order> orders = new ArrayList<>();
        SoftAssertions.assertSoftly(softly -> SUBJECTS.forEach((person, subject) -> {
            SearchResult preview = privacy.find(subject, Progress.NONE);
            softly.assertThat(sourceIds(preview.certain().stream().map(Match::memory)))
                    .containsExactlyInAnyOrderElementsOf(idsOf(person));
            orders.add(Order.of(preview));
        }));
        assertThat(privacy.erasures().eraseAll(orders, Progress.NONE))
                .flatMap(ErasureResult::problems)
                .isEmpty();
        assertOnlyOthersRemain(needles);

        load("renamed.jsonl");
        assertOnlyOthersRemain(needles);

        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);
        assertOnlyOthersRemain(needles);
    }

    @Test
    void anAccountIsOnlyOfferedOnTheStrengthOfItsIdOrItsOwnersWord() {
        say("ida.quarn", "I keep bees.");
        say("ida.quarn2", "I keep goats.");
        say("zoe", "You can reach me at iq@example.net");
        say("zoe", "I keep hens.");
        Subject ida = Subject.named("Ida Quarn");

        assertThat(privacy.find(ida, Progress.NONE).matches())
                .extracting(Match::clue)
                .containsExactly(Clue.NAMESAKE, Clue.NAMESAKE);
        assertThat(privacy.find(ida.with(Subject.Term.USER_ID, "ida.quarn"), Progress.NONE)
                        .matches())
                .extracting(Match::clue)
                .containsExactly(Clue.OWN_ACCOUNT, Clue.LIKELY_ACCOUNT);
        assertThat(privacy.find(Subject.NOBODY.with(Subject.Term.EMAIL, "iq@example.net"), Progress.NONE)
                        .matches())
                .extracting(Match::clue)
                .containsExactly(Clue.EMAIL, Clue.LIKELY_ACCOUNT);
    }

    private void assertOnlyOthersRemain(String[] needles) {
        List<Memory> all = new ArrayList<>();
        vault.memories().forEach(MemoryFilter.ALL, all::add);
        assertThat(sourceIds(all.stream())).containsExactlyInAnyOrderElementsOf(idsOf("stay"));
        String pages = pagesOf(vault);
        assertThat(Stream.of(needles).filter(pages::contains)).isEmpty();
    }

    private void load(String name) throws IOException {
        List<String> lines = RECORDS.lines()
                .map(line -> line.split(" +\\| "))
                .map(cells -> "{\"id\":\"%s\",\"user_id\":\"%s\",\"role\":\"user\",\"content\":\"%s\"%s}"
                        .formatted(cells[0], cells[1], cells[2], cells.length > 3 ? "," + cells[3] : ""))
                .toList();
        vault.sources().importFrom(Files.write(scratch.resolve(name), lines), ImportOptions.defaults(), Progress.NONE);
    }

    private static List<String> idsOf(String person) {
        return RECORDS.lines()
                .filter(line -> line.startsWith(person + "-"))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
    }

    private static List<String> sourceIds(Stream<Memory> memories) {
        return memories.map(Memory::sourceId).filter(Objects::nonNull).toList();
    }
}
