package dev.memwarden.app.documents.pdf;

import dev.memwarden.engine.text.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.jspecify.annotations.Nullable;

/**
 * An A4 document, put together from top to bottom. Any text is safe to give it: what the font cannot print is shown as
 * {@code [U+5C71]}, never dropped. Cells and values may be text, numbers, instants (printed in UTC), constants or null.
 */
public final class Pdf {
    /** What kind of news a {@link #verdict} is. */
    public enum News {
        GOOD(0x1A7F37, 0xDAFBE1),
        ATTENTION(0x9A6700, 0xFFF8C5),
        BAD(0xCF222E, 0xFFEBE9);

        private final int edge;
        private final int ground;

        News(int edge, int ground) {
            this.edge = edge;
            this.ground = ground;
        }
    }

    @FunctionalInterface
    interface Block {
        void draw(Sheet sheet) throws IOException;
    }

    private static final Sheet.Style TITLE = new Sheet.Style(22, Sheet.INK, true);
    private static final Sheet.Style HEADING = new Sheet.Style(14, Sheet.INK, true);
    private static final Sheet.Style SUBTITLE = new Sheet.Style(10, Sheet.MUTED, false);
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final String title;
    private final String footer;
    private final List<Block> blocks = new ArrayList<>();

    /** The footer goes on every page, beside "Page 1 of 3". */
    public Pdf(String title, String subtitle, String footer) {
        this.title = title;
        this.footer = footer;
        add(sheet -> {
            sheet.flow(title, TITLE, 0);
            sheet.flow(subtitle, SUBTITLE, 0);
            sheet.box(0, sheet.y() + 6, Sheet.WIDTH, 1.5f, Sheet.BLUE);
            sheet.down(18);
        });
    }

    /** A value as this class prints it. */
    public static String words(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return UTC.format(instant);
        }
        if (value instanceof Double || value instanceof Float) {
            return String.format(Locale.ROOT, "%,.2f", ((Number) value).doubleValue());
        }
        if (value instanceof Number number) {
            return String.format(Locale.ROOT, "%,d", number.longValue());
        }
        if (value instanceof Enum<?> constant) {
            return constant.name().charAt(0) + Texts.word(constant).substring(1).replace('_', ' ');
        }
        return value == null ? "" : value.toString();
    }

    /** Starts a section, with a bookmark. It is never left alone at the foot of a page. */
    public Pdf heading(String text) {
        return add(sheet -> {
            sheet.down(sheet.y() == 0 ? 0 : 8);
            sheet.need(110);
            sheet.bookmark(text);
            sheet.flow(text, HEADING, 0);
            sheet.down(4);
        });
    }

    /** A title for the table that follows. */
    public Pdf caption(String text) {
        return add(sheet -> {
            sheet.need(80);
            sheet.flow(text, Sheet.STRONG, 0);
            sheet.down(3);
        });
    }

    public Pdf paragraph(String text) {
        return text(text, Sheet.BODY);
    }

    /** Small print. */
    public Pdf note(String text) {
        return text(text, Sheet.SMALL);
    }

    public Pdf bullets(List<String> items) {
        return add(sheet -> {
            for (String item : items) {
                sheet.need(Sheet.BODY.leading());
                sheet.text("•", Sheet.BODY, 3, sheet.y());
                sheet.flow(item, Sheet.BODY, 14);
                sheet.down(3);
            }
            sheet.down(5);
        });
    }

    /** A sentence or two that stand out in a coloured box. */
    public Pdf verdict(News news, String text) {
        return add(sheet -> {
            float height = sheet.wrap(text, Sheet.STRONG, Sheet.WIDTH - 12).size() * Sheet.STRONG.leading() + 14;
            sheet.need(height);
            sheet.box(0, sheet.y(), Sheet.WIDTH, height, news.ground);
            sheet.box(0, sheet.y(), 3, height, news.edge);
            sheet.down(7);
            sheet.flow(text, Sheet.STRONG, 12);
            sheet.down(17);
        });
    }

    /** Names beside their values, in the map's order. */
    public Pdf facts(Map<String, ?> facts) {
        List<List<String>> rows = facts.entrySet().stream()
                .map(fact -> List.of(fact.getKey(), words(fact.getValue())))
                .toList();
        return add(new TableBlock(List.of(), List.of(1, 2), rows));
    }

    /** The shares are each column's part of the width, such as 3, 1, 1. */
    public Pdf table(List<String> header, List<Integer> shares, List<? extends List<?>> rows) {
        return add(new TableBlock(header, shares, rows));
    }

    /** A bar across the page for each name, in the map's order. */
    public Pdf bars(String caption, Map<String, Long> counts) {
        return add(sheet -> Charts.bars(sheet, caption, counts));
    }

    /** A column for each of a dozen or so steps in time, in the map's order. */
    public Pdf columns(String caption, Map<String, Long> counts) {
        return add(sheet -> Charts.columns(sheet, caption, counts));
    }

    public Pdf pageBreak() {
        return add(sheet -> sheet.need(Sheet.HEIGHT));
    }

    public byte[] bytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public void writeTo(OutputStream out) throws IOException {
        try (PDDocument document = new PDDocument()) {
            document.getDocumentInformation().setTitle(Texts.visible(title));
            document.getDocumentInformation().setCreator("Memwarden");
            document.getDocumentCatalog().setLanguage("en");
            try (Sheet sheet = new Sheet(document)) {
                for (Block block : blocks) {
                    block.draw(sheet);
                }
                if (sheet.typeface().hasEscaped()) {
                    sheet.flow(
                            "A character that this document's font cannot print is shown by its Unicode number, as"
                                    + " U+ and the number in square brackets.",
                            Sheet.SMALL,
                            0);
                }
                sheet.addFooters(footer);
            }
            document.save(out);
        }
    }

    private Pdf text(String text, Sheet.Style style) {
        return add(sheet -> {
            sheet.flow(text, style, 0);
            sheet.down(7);
        });
    }

    private Pdf add(Block block) {
        blocks.add(block);
        return this;
    }
}
