package dev.memwarden.readers.format;

import java.util.List;

/** The Hermes agent's MEMORY.md and USER.md: entries between lines that hold only a section sign. */
public final class HermesNotes extends Format {
    public static final String ID = "hermes-notes";
    public static final String SEPARATOR = "§";

    HermesNotes() {
        super(ID, "Hermes notes");
    }

    @Override
    boolean matches(Content content) {
        return content.prose().lines().map(String::stripTrailing).anyMatch(SEPARATOR::equals);
    }

    @Override
    void read(Reading reading) {
        List<String> lines = reading.content().input().lines(reading.sink());
        int start = 0;
        for (int at = 0; at <= lines.size(); at++) {
            if (at == lines.size() || lines.get(at).stripTrailing().equals(SEPARATOR)) {
                String text = String.join("\n", lines.subList(start, at)).strip();
                if (!text.isEmpty()) {
                    reading.emit(
                            "line " + (start + 1), MarkdownMemory.locator(start, at), () -> Drafts.note(text, null));
                }
                start = at + 1;
            }
        }
    }
}
