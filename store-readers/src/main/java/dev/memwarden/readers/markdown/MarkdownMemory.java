package dev.memwarden.readers.markdown;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.text.Yaml;
import dev.memwarden.readers.erase.TextEraser;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Input;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Memory in Markdown: a skill or a note as one record, and any other file by heading, bullet and paragraph. */
public final class MarkdownMemory extends Format {
    public static final String ID = "markdown";

    private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@[\\w~.-]{0,200}+(?:/[\\w./-]{1,400}+|(?<=\\.md))");
    private static final int FRONT_MATTER_LINES = 200;
    private static final int FRONT_MATTER_CHARS = 20_000;

    public MarkdownMemory() {
        super(ID, "Markdown memory");
    }

    public static boolean isNamedSo(Input input) {
        return input.named(".md", ".mdc", ".markdown", ".mdx", "rules");
    }

    public static boolean hasStructure(String text) {
        return text.startsWith("---") || text.lines().anyMatch(MarkdownBlocks::startsBlock);
    }

    /** A record's first line and the line after its last, from 0. */
    public static List<String> locator(int start, int end) {
        return List.of(String.valueOf(start), String.valueOf(end));
    }

    @Override
    public Erasing erasing() {
        return new Erasing.By(input -> new TextEraser(input, this) {
            /** A note's name may be the person's. */
            @Override
            protected boolean goesWhenEmpty() {
                return true;
            }
        });
    }

    @Override
    public boolean isText() {
        return true;
    }

    /** In a folder most text files are not memory, so there the name has to agree. */
    @Override
    public boolean matches(Content content) {
        String text = content.prose();
        if (isNamedSo(content.input())) {
            return !text.isEmpty() || content.json().isPresent();
        }
        return !text.isEmpty() && !content.isMember() && (content.input().named(".txt") || hasStructure(text));
    }

    @Override
    public void read(Reading reading) {
        List<String> lines = reading.content().input().lines(reading.sink());
        int body = frontMatterLength(lines);
        Map<String, String> front = body == 0 ? new HashMap<>() : fields(lines.subList(1, body - 1));
        if (front.containsKey("type") || (front.containsKey("name") && front.containsKey("description"))) {
            String text = String.join("\n", lines.subList(body, lines.size())).strip();
            reading.emit("line 1", locator(0, lines.size()), () -> whole(reading, front, text));
            return;
        }
        boolean instructs = body > 0
                || reading.content()
                        .input()
                        .named(
                                "claude.md",
                                "claude.local.md",
                                "agents.md",
                                "gemini.md",
                                "instructions.md",
                                "rules",
                                ".mdc");
        if (body > 0) {
            block(reading, new MarkdownBlocks.Block(0, body, String.join("\n", lines.subList(0, body)), "", ""), true);
        }
        MarkdownBlocks.split(lines, body, block -> block(reading, block, instructs));
    }

    private static Draft whole(Reading reading, Map<String, String> front, String body) {
        String name = front.remove("name");
        if (front.containsKey("type")) {
            String modified = front.getOrDefault("modified", "");
            Instant time = Dates.isDate(modified, DateOrder.UNKNOWN)
                    ? Dates.parse(modified, DateOrder.UNKNOWN, reading.options().zone())
                    : null;
            return Drafts.note(body.isEmpty() ? front.getOrDefault("description", "") : body, null)
                    .withSourceId(name)
                    .withCreatedAt(time)
                    .withMetadata(front);
        }
        String description =
                Objects.requireNonNullElse(front.remove("description"), "").strip();
        return Draft.of(Tier.PROCEDURAL, Kinds.SKILL, (description + "\n\n" + body).strip())
                .withKey(name)
                .withSourceId(name)
                .withOrigin(Origin.DOCUMENT)
                .withMetadata(front);
    }

    private static void block(Reading reading, MarkdownBlocks.Block block, boolean instructs) {
        String imports =
                IMPORT.matcher(block.text()).results().map(MatchResult::group).collect(Collectors.joining(" "));
        if (!imports.isEmpty()) {
            reading.sink()
                    .warn("The file pulls in others with @path. They are listed under \"imports\", but not followed.");
        }
        reading.emit("line " + (block.start() + 1), locator(block.start(), block.end()), () -> {
            Draft draft = Draft.of(
                    instructs ? Tier.PROCEDURAL : Tier.SEMANTIC, instructs ? "rule" : Kinds.NOTE, block.text());
            Draft placed = Messages.with(Messages.with(draft, "heading", block.heading()), "section", block.section());
            return Messages.with(placed, "imports", imports).withOrigin(Origin.DOCUMENT);
        });
    }

    private static int frontMatterLength(List<String> lines) {
        if (!lines.isEmpty() && lines.get(0).strip().equals("---")) {
            for (int at = 1; at < Math.min(lines.size(), FRONT_MATTER_LINES); at++) {
                if (lines.get(at).stripTrailing().equals("---")) {
                    return at + 1;
                }
            }
        }
        return 0;
    }

    /** Strings, lists and maps only. Hosts take front matter that is not valid YAML, so that is read line by line. */
    private static Map<String, String> fields(List<String> lines) {
        Map<String, String> fields = new HashMap<>();
        String yaml = String.join("\n", lines);
        if (yaml.length() > FRONT_MATTER_CHARS
                || yaml.chars()
                                .filter(c -> c == '[' || c == '{' || c == '-' || c == '?')
                                .count()
                        > 500) {
            return fields;
        }
        try {
            LoadSettings settings = Yaml.settingsFor(yaml)
                    .setSchema(new FailsafeSchema())
                    // That schema finds an empty value to be null, but cannot make one.
                    .setTagConstructors(Map.of(Tag.NULL, node -> ""))
                    .setMaxAliasesForCollections(0)
                    .build();
            if (new Load(settings).loadFromString(yaml) instanceof Map<?, ?> map) {
                map.forEach((key, value) -> fields.put(String.valueOf(key), String.valueOf(value)));
            }
        } catch (YamlEngineException notYaml) {
            lines.stream()
                    .map(line -> line.split(":", 2))
                    .forEach(sides -> fields.merge(
                            sides.length == 2 ? sides[0].strip() : "description",
                            sides[sides.length - 1].strip(),
                            (a, b) -> a + " " + b));
        }
        // A comment is no field, but the agent reads it.
        lines.stream()
                .filter(line -> line.contains("#"))
                .forEach(line -> fields.merge("comments", line.substring(line.indexOf('#')), (a, b) -> a + "\n" + b));
        return fields;
    }
}
