package dev.memwarden.app.documents.pdf;

import com.lowagie.text.Document;
import com.lowagie.text.Element;
import com.lowagie.text.Font;
import com.lowagie.text.PageSize;
import com.lowagie.text.Rectangle;
import com.lowagie.text.pdf.PdfDestination;
import com.lowagie.text.pdf.PdfOutline;
import com.lowagie.text.pdf.PdfPCell;
import com.lowagie.text.pdf.PdfPTable;
import com.lowagie.text.pdf.PdfPageEventHelper;
import com.lowagie.text.pdf.PdfTemplate;
import com.lowagie.text.pdf.PdfWriter;
import dev.memwarden.app.documents.pdf.Cells.Style;
import dev.memwarden.engine.text.Texts;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An A4 document, put together from top to bottom. Any text is safe to give it: what no font can print is shown as
 * {@code [U+1F642]}, never dropped. Cells and values may be text, numbers, instants (printed in UTC), constants or null.
 */
public final class Pdf {
    static {
        // OpenPDF's colours are AWT's, which would otherwise load the window system's libraries.
        System.setProperty("java.awt.headless", "true");
    }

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

    private static final Style TITLE = new Style(22, Font.BOLD, Cells.INK);
    private static final Style SUBTITLE = new Style(10, Font.NORMAL, Cells.MUTED);
    private static final Style HEADING = new Style(14, Font.BOLD, Cells.INK);
    private static final Style COLUMN_TITLE = new Style(9, Font.BOLD, Cells.INK);
    private static final Color SHADE = new Color(0xF3F5F7);
    private static final float FOOTER_HEIGHT = 52;
    private static final float TALL_ROW = 90;
    private static final int ROWS_AT_ONCE = 100;
    private static final Pattern CELL_PART = Pattern.compile("(?s).{1,10000}\\S{0,100}");
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Document document =
            new Document(PageSize.A4, Cells.MARGIN, Cells.MARGIN, Cells.MARGIN, FOOTER_HEIGHT + 14);
    private final PdfWriter writer = PdfWriter.getInstance(document, bytes);
    private final Typeface typeface = new Typeface();
    private final Cells cells = new Cells(typeface);

    /** The footer goes on every page, beside "Page 1 of 3". */
    public Pdf(String title, String subtitle, String footer) {
        this(title, subtitle, footer, "en");
    }

    /** In another language than English, pages are numbered "1 / 3". */
    public Pdf(String title, String subtitle, String footer, String language) {
        writer.setPageEvent(new Footers(cells, Texts.line(footer, 200), language.equals("en")));
        document.addTitle(Texts.visible(title));
        document.addCreator("Memwarden");
        document.setDocumentLanguage(language);
        document.open();
        PdfPCell below = cells.of(subtitle, SUBTITLE, 0);
        below.setPaddingBottom(10);
        Cells.rule(below, Rectangle.BOTTOM, 1.5f, Cells.BLUE);
        add(cells.of(title, TITLE, 0), 0).add(below, 11);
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

    /** Sets a field of the file's properties. */
    public Pdf property(String name, String value) {
        document.addHeader(name, value);
        return this;
    }

    /** Starts a section, with a bookmark. It is never left alone at the foot of a page. */
    public Pdf heading(String text) {
        need(118);
        PdfDestination here = new PdfDestination(PdfDestination.FITH, writer.getVerticalPosition(false));
        var unused = new PdfOutline(writer.getRootOutline(), here, Texts.visible(text));
        return add(cells.of(text, HEADING, 5), 0);
    }

    /** A title for the table that follows. */
    public Pdf caption(String text) {
        return need(80).add(cells.of(text, Cells.STRONG, 0), 3);
    }

    public Pdf paragraph(String text) {
        return add(cells.of(text, Cells.BODY, 0), 7);
    }

    /** Small print. */
    public Pdf note(String text) {
        return add(cells.of(text, Cells.SMALL, 0), 7);
    }

    public Pdf bullets(List<String> items) {
        PdfPTable list = Cells.table(14, Cells.WIDTH - 14);
        for (String item : items) {
            list.addCell(cells.of(" •", Cells.BODY, 1.5f));
            list.addCell(cells.of(item, Cells.BODY, 1.5f));
        }
        return add(list, 7);
    }

    /** A sentence or two that stand out in a coloured box. */
    public Pdf verdict(News news, String text) {
        PdfPCell box = cells.of(text, Cells.STRONG, 7);
        box.setPaddingLeft(12);
        box.setPaddingRight(6);
        box.setBackgroundColor(new Color(news.ground));
        box.setBorderWidthLeft(3);
        box.setBorderColorLeft(new Color(news.edge));
        box.setUseVariableBorders(true);
        return add(box, 10);
    }

    /** Names beside their values, in the map's order. */
    public Pdf facts(Map<String, ?> facts) {
        PdfPTable table = Cells.table(1, 2);
        facts.forEach((name, value) -> {
            table.addCell(ruled(name, Cells.CELL, false));
            table.addCell(ruled(value, Cells.CELL, false));
        });
        return add(table, 10);
    }

    /** Its header repeats on each page. The shares are each column's part of the width, such as 3, 1, 1. */
    public Pdf table(List<String> header, List<Integer> shares, List<? extends List<?>> cellsByRow) {
        List<List<?>> rows = cellsByRow.stream().flatMap(Pdf::continued).toList();
        // OpenPDF copies a whole table for each page, so a long one is set in parts that join up.
        for (int from = 0; from < rows.size(); from += ROWS_AT_ONCE) {
            int until = Math.min(rows.size(), from + ROWS_AT_ONCE);
            PdfPTable table = Cells.table(new float[header.size()]);
            table.setWidths(shares.stream().mapToInt(Integer::intValue).toArray());
            table.setHeaderRows(1);
            for (int column = 0; column < header.size(); column++) {
                PdfPCell title =
                        ruled(header.get(column), COLUMN_TITLE, rows.get(0).get(column) instanceof Number);
                title.setBackgroundColor(SHADE);
                table.addCell(title);
            }
            for (List<?> row : rows.subList(from, until)) {
                row.forEach(value -> table.addCell(ruled(value, Cells.CELL, value instanceof Number)));
            }
            if (from > 0) {
                table.setSkipFirstHeader(room() > TALL_ROW + table.getHeaderHeight());
                need(TALL_ROW + table.getHeaderHeight());
            }
            add(table, until == rows.size() ? 10 : 0);
        }
        return this;
    }

    /** A bar across the page for each name, in the map's order. */
    public Pdf bars(String caption, Map<String, Long> counts) {
        PdfPTable chart = Charts.bars(cells, counts);
        return need(Math.min(360, chart.getTotalHeight() + 24)).caption(caption).add(chart, 10);
    }

    /** A column for each of a dozen or so steps in time, in the map's order. There must be at least one. */
    public Pdf columns(String caption, Map<String, Long> counts) {
        return need(170).caption(caption).add(Charts.columns(cells, counts), 14);
    }

    public Pdf pageBreak() {
        document.newPage();
        return this;
    }

    /** Ends the document. */
    public byte[] bytes() {
        if (document.isOpen()) {
            if (typeface.hasEscaped()) {
                note(
                        "A character that this document's fonts cannot print is shown by its Unicode number, as U+ and the number in square brackets.");
            }
            document.close();
        }
        return typeface.hasSetArabic() ? ArabicLetters.restore(bytes.toByteArray()) : bytes.toByteArray();
    }

    /** Ends the document. */
    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes());
    }

    /** OpenPDF measures the rest of a cell again for each page, so text of many pages goes on in further rows. */
    private static Stream<List<?>> continued(List<?> row) {
        List<List<?>> columns = row.stream()
                .<List<?>>map(cell -> cell instanceof String text
                        ? CELL_PART
                                .matcher(text)
                                .results()
                                .map(MatchResult::group)
                                .toList()
                        : Collections.singletonList(cell))
                .toList();
        return IntStream.range(0, columns.stream().mapToInt(List::size).reduce(1, Math::max))
                .mapToObj(at -> columns.stream()
                        .map(parts -> at < parts.size() ? parts.get(at) : "")
                        .toList());
    }

    private PdfPCell ruled(@Nullable Object value, Style style, boolean numeric) {
        PdfPCell cell = cells.of(words(value), style, 3);
        cell.setPaddingLeft(5);
        cell.setPaddingRight(5);
        Cells.rule(cell, Rectangle.TOP | Rectangle.BOTTOM, 0.5f, Cells.RULE);
        if (numeric) {
            cell.setHorizontalAlignment(Element.ALIGN_RIGHT);
        }
        return cell;
    }

    /** Turns the page unless that many points are left on it. */
    private Pdf need(float height) {
        return room() <= height ? pageBreak() : this;
    }

    private float room() {
        return writer.getVerticalPosition(false) - document.bottom();
    }

    private Pdf add(PdfPCell cell, float spaceAfter) {
        PdfPTable table = Cells.table(1);
        table.addCell(cell);
        return add(table, spaceAfter);
    }

    private Pdf add(PdfPTable table, float spaceAfter) {
        // A row stays on one page, unless some are too long for that to be worth a gap.
        table.setSplitLate(table.getRows().stream().allMatch(row -> row.getMaxHeights() < TALL_ROW));
        table.setSpacingAfter(spaceAfter);
        document.add(table);
        return this;
    }

    /** Leaves room on each page, and fills it in when their number is known. */
    private static final class Footers extends PdfPageEventHelper {
        private final List<PdfTemplate> pages = new ArrayList<>();
        private final Cells cells;
        private final String text;
        private final boolean english;

        Footers(Cells cells, String text, boolean english) {
            this.english = english;
            this.cells = cells;
            this.text = text;
        }

        @Override
        public void onEndPage(PdfWriter writer, Document document) {
            PdfTemplate room = writer.getDirectContent().createTemplate(Cells.WIDTH, FOOTER_HEIGHT + 1);
            writer.getDirectContent().addTemplate(room, Cells.MARGIN, 0);
            pages.add(room);
        }

        @Override
        public void onCloseDocument(PdfWriter writer, Document document) {
            for (int page = 0; page < pages.size(); page++) {
                PdfPCell number = cells.of(
                        (english ? "Page " : "") + (page + 1) + (english ? " of " : " / ") + pages.size(),
                        Cells.SMALL,
                        4);
                number.setHorizontalAlignment(Element.ALIGN_RIGHT);
                PdfPTable footer = Cells.table(5, 1);
                for (PdfPCell cell : List.of(cells.of(text, Cells.SMALL, 4), number)) {
                    Cells.rule(cell, Rectangle.TOP, 0.5f, Cells.RULE);
                    footer.addCell(cell);
                }
                footer.writeSelectedRows(0, -1, 0, FOOTER_HEIGHT, pages.get(page));
            }
        }
    }
}
