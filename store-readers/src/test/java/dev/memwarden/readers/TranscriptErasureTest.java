package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.JsonSpans;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TranscriptErasureTest extends StoreFixture {

    private static void assertCleaned(ImportReport source) {
        assertThat(eraseAt(source)).isNotEmpty().allMatch(ErasurePlan.Result::verified);
    }

    private static List<JsonNode> lines(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(Json.mapper()::readTree).toList();
    }

    @Test
    void claudeCodesRecordsAndTheirCopiesAreBlankedAndTheChainStays() throws IOException {
        Path file = write(
                "session.jsonl",
                "{'type':'queue-operation','sessionId':'s','content':'She takes lithium daily. That is Oda Brannvik.'}",
                "{'type':'user','uuid':'a','message':{'role':'user','content':'<system-reminder>Be brief</system-reminder>She takes lithium daily. That is Oda Brannvik.'}}",
                "{'type':'last-prompt','lastPrompt':'She takes lithium daily. Tha…'}",
                "{'type':'assistant','uuid':'b','parentUuid':'a','message':{'content':[{'type':'thinking','thinking':'Oda Brannvik, then','signature':'c2VhbGVk'},"
                        + "{'type':'tool_use','id':'t','name':'Find','input':{'who':'Oda Brannvik','born':1971}},{'type':'text','text':'Looking'}]}}",
                "{'type':'user','uuid':'c','parentUuid':'b','message':{'content':[{'type':'tool_result','tool_use_id':'t','content':'1\\tOda Brannvik\\n2\\tgout'}]},"
                        + "'toolUseResult':{'type':'text','file':{'content':'Oda Brannvik\\ngout'}}}",
                "{'type':'user','uuid':'d','parentUuid':'c','message':{'role':'user','content':'The build is green.'}}",
                "{'type':'user','uuid':'e','message':{'role':'user','content':'Oda Brannvik was cut sho");
        Path link = Files.createLink(folder.resolve("link"), file);
        long size = Files.size(file);
        ImportReport source = load(file);
        erase(Subject.named("Oda Brannvik"));

        try (OutputStream host = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            assertCleaned(source);
            assertThat(Files.size(file)).isEqualTo(size);
            host.write("\nappended".getBytes(StandardCharsets.UTF_8));
        }

        assertThat(Files.readString(link))
                .doesNotContain("Brannvik", "lithium", "gout", "1971", "c2VhbGVk")
                .contains("Be brief", "Looking", "The build is green.", "\"tool_use_id\":\"t\"", "\"name\":\"Find\"")
                .endsWith("appended");
        assertThat(Files.readAllLines(file).subList(0, 6))
                .map(line -> Json.mapper().readTree(line).path("parentUuid").asString(""))
                .containsExactly("", "", "", "a", "b", "c");
        assertThat(held(sync(source)))
                .containsExactlyInAnyOrder("active Be brief", "active Looking", "active The build is green.");
    }

    @Test
    void otherPeoplesRowsStayInAResultAndInACall() throws IOException {
        String table = "name,ill\\nIlse Marwedel,gout\\nRui Tavares,asthma\\nEva Lind,none";
        Path file = write(
                "session.jsonl",
                "{'type':'assistant','sessionId':'s','uuid':'a','message':{'content':[{'type':'tool_use','name':'Write','input':{'content':'"
                        + table + "'}}]}}",
                "{'type':'user','uuid':'b','message':{'content':[{'type':'tool_result','content':'" + table
                        + "'}]},'toolUseResult':{'stdout':'" + table + "'}}");
        ImportReport source = load(file);
        erase(Subject.named("Ilse Marwedel"));

        assertCleaned(source);

        assertThat(Files.readString(file)).doesNotContain("Marwedel", "gout");
        assertThat(lines(file).get(1).at("/message/content/0/content").asString())
                .isEqualTo("name,ill\nRui Tavares,asthma\nEva Lind,none");
        assertThat(lines(file).get(1).at("/toolUseResult/stdout").asString()).contains("Rui Tavares,asthma");
    }

    @Test
    void codexsArgumentsStayJsonAndAShortTextFitsItsPlace() throws IOException {
        Path file = write(
                "rollout.jsonl",
                "{'type':'response_item','payload':{'type':'function_call','name':'find','call_id':'c','arguments':'{\\'who\\':\\'Zo\\\\u00eb Haldane\\'}'}}",
                "{'type':'response_item','payload':{'type':'reasoning','summary':[{'text':'On Zoë Haldane'}],'encrypted_content':'c2VhbGVk'}}",
                "{'type':'response_item','payload':{'type':'message','role':'user','content':[{'text':'ok'}]}}");
        long size = Files.size(file);
        ImportReport source = load(file);
        erase(source, memory -> true);

        assertCleaned(source);

        List<JsonNode> lines = lines(file);
        assertThat(Json.mapper()
                        .readTree(lines.get(0).at("/payload/arguments").asString())
                        .isObject())
                .isTrue();
        assertThat(Files.readString(file)).doesNotContain("Haldane", "c2VhbGVk", "ok");
        assertThat(Files.size(file)).isEqualTo(size);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void onlyTheChosenOfTwoEqualTextsGoesInAnyEncodingAndLayout(String encoding) throws IOException {
        Charset charset = Charset.forName(encoding);
        String entry = "{\"id\":\"%s\",\"type\":\"user\",\"content\":\"Grüße 🐑 from the fold\"}";
        String header = "\uFEFF{\"sessionId\":\"s\",\"projectHash\":\"p\"";
        for (String frame :
                List.of(header + "}\r\n\r\n%s\r\n%s\r\n", header + ",\n \"messages\": [\n  %s,\n  %s\n ]\n}")) {
            String text = frame.formatted(entry.formatted("a"), entry.formatted("b"));
            Path file = Files.writeString(folder.resolve("chat" + frame.length()), text, charset);
            ImportReport source = load(file);
            erase(source, memory -> "b".equals(memory.sourceId()));

            assertCleaned(source);

            assertThat(Files.readString(file, charset).replaceAll("]\" +", "]\""))
                    .isEqualTo(frame.formatted(
                            entry.formatted("a"), "{\"id\":\"b\",\"type\":\"user\",\"content\":\"[erased]\"}"));
        }
    }

    @Test
    void aCompressedRolloutIsReadAndGoesOnTheWorkList() throws IOException {
        Path plain =
                write("rollout", "{'type':'response_item','payload':{'role':'user','content':'Bill Ansgar Tjelta'}}");
        Path packed = folder.resolve("rollout.jsonl.zst");
        try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }
        byte[] bytes = Files.readAllBytes(packed);
        Path cut = Files.write(folder.resolve("cut.jsonl.zst"), Arrays.copyOf(bytes, bytes.length / 2));
        ImportReport source = load(packed);
        assertThat(held(source)).containsExactly("active Bill Ansgar Tjelta");
        assertThat(load(cut).rejections()).isNotEmpty();

        erase(Subject.named("Ansgar Tjelta"));

        assertThat(plan(source).erasable()).isFalse();
        assertThat(plan(source).items()).map(ErasurePlan.Item::place).contains("line 1");
    }

    @Test
    void aTextBesideATranscriptIsReadAndCleaned() throws IOException {
        Files.createDirectories(folder.resolve("paste-cache"));
        Path file = write("paste-cache/9f.txt", "Gerrit Aldenhoven owes rent.");
        ImportReport source = load(folder);
        assertThat(held(source)).containsExactly("active Gerrit Aldenhoven owes rent.");
        erase(Subject.named("Gerrit Aldenhoven"));

        assertCleaned(source);

        assertThat(file).doesNotExist();
    }

    @Test
    void spansPointAtTheirValuesInAnyJson() {
        Random random = new Random(18);
        for (int round = 0; round < 200; round++) {
            ObjectNode tree = Json.object();
            for (int field = random.nextInt(5); field >= 0; field--) {
                String text = random.ints(random.nextInt(round == 0 ? 60_000 : 9), 0, 8)
                        .mapToObj(at -> "\"\\\n é{:/".substring(at, at + 1))
                        .collect(Collectors.joining());
                tree.putObject(field + Texts.head(text, 9))
                        .put("n", random.nextInt())
                        .putArray("list")
                        .add(text);
            }
            String json = random.nextBoolean() ? tree.toString() : tree.toPrettyString();
            assertThat(JsonSpans.of(json).spans())
                    .isNotEmpty()
                    .allSatisfy(span -> assertThat(Json.mapper().readTree(json.substring(span.start(), span.end())))
                            .isEqualTo(
                                    span.kind() == JsonSpans.Kind.NAME
                                            ? Json.object().stringNode(span.text())
                                            : tree.at(span.pointer())));
        }
    }
}
