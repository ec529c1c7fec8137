package dev.memwarden.app.documents.pdf;

import dev.memwarden.engine.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceRGB;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;

/** The A4 page being filled, and how far down it is. Lengths are in points, from the top left of the text area. */
final class Sheet implements Closeable {
    /** How text is set. The colour is {@code 0xRRGGBB}. */
    record Style(float size, int colour, boolean bold) {
        float leading() {
            return size * 1.4f;
        }
    }

    static final int INK = 0x1F2328;
    static final int MUTED = 0x59636E;
    static final int RULE = 0xD1D9E0;
    static final int SHADE = 0xF3F5F7;
    static final int BLUE = 0x0969DA;

    static final Style BODY = new Style(10, INK, false);
    static final Style STRONG = new Style(10, INK, true);
    static final Style SMALL = new Style(8, MUTED, false);

    private static final float MARGIN = 56;
    static final float WIDTH = PDRectangle.A4.getWidth() - 2 * MARGIN;
    static final float HEIGHT = PDRectangle.A4.getHeight() - 2 * MARGIN - 10;

    private final PDDocument document;
    private final Typeface typeface;
    private final PDDocumentOutline outline = new PDDocumentOutline();
    private PDPageContentStream stream;
    private float y;

    Sheet(PDDocument document) throws IOException {
        this.document = document;
        typeface = new Typeface(document);
        document.getDocumentCatalog().setDocumentOutline(outline);
        stream = addPage();
    }

    Typeface typeface() {
        return typeface;
    }

    float y() {
        return y;
    }

    void down(float distance) {
        y += distance;
    }

    /** Turns the page unless that much room is left or nothing is on it yet. Returns whether it did. */
    boolean need(float height) throws IOException {
        if (y == 0 || y + height <= HEIGHT) {
            return false;
        }
        stream.close();
        stream = addPage();
        y = 0;
        return true;
    }

    List<String> wrap(String text, Style style, float width) {
        return typeface.wrap(text, style.size(), width);
    }

    /** Sets text across the page from the indent, turning pages as needed, and moves down past it. */
    void flow(String text, Style style, float indent) throws IOException {
        for (String line : wrap(text, style, WIDTH - indent)) {
            need(style.leading());
            text(line, style, indent, y);
            y += style.leading();
        }
    }

    /** Sets one line from {@link #wrap} with its top left at that place. */
    void text(String line, Style style, float x, float top) throws IOException {
        stream.beginText();
        stream.setFont(typeface.font(), style.size());
        stream.setNonStrokingColor(colour(style.colour()));
        stream.setStrokingColor(colour(style.colour()));
        // PDFBox brings only the regular weight, so bold is the same letters with an outline.
        stream.setRenderingMode(style.bold() ? RenderingMode.FILL_STROKE : RenderingMode.FILL);
        stream.setLineWidth(style.size() / 32);
        stream.newLineAtOffset(MARGIN + x, fromTop(top + style.size() * 1.05f));
        stream.showText(line);
        stream.endText();
    }

    void textEndingAt(String line, Style style, float right, float top) throws IOException {
        text(line, style, right - typeface.width(line, style.size()), top);
    }

    void box(float x, float top, float width, float height, int colour) throws IOException {
        stream.setNonStrokingColor(colour(colour));
        stream.addRect(MARGIN + x, fromTop(top + height), width, height);
        stream.fill();
    }

    void rule(float top) throws IOException {
        box(0, top, WIDTH, 0.5f, RULE);
    }

    void bookmark(String title) {
        PDOutlineItem item = new PDOutlineItem();
        item.setTitle(Texts.visible(title));
        item.setDestination(document.getPage(document.getNumberOfPages() - 1));
        outline.addLast(item);
    }

    /** Goes back over every page, now that their number is known. */
    void addFooters(String footer) throws IOException {
        int pages = document.getNumberOfPages();
        for (int page = 0; page < pages; page++) {
            stream.close();
            stream = new PDPageContentStream(
                    document, document.getPage(page), PDPageContentStream.AppendMode.APPEND, true);
            rule(HEIGHT + 14);
            float top = HEIGHT + 18;
            textEndingAt("Page " + (page + 1) + " of " + pages, SMALL, WIDTH, top);
            for (String line : wrap(footer, SMALL, WIDTH - 80)) {
                text(line, SMALL, 0, top);
                top += SMALL.leading();
            }
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    private PDPageContentStream addPage() throws IOException {
        PDPage page = new PDPage(PDRectangle.A4);
        document.addPage(page);
        return new PDPageContentStream(document, page);
    }

    private static float fromTop(float top) {
        return PDRectangle.A4.getHeight() - MARGIN - top;
    }

    private static PDColor colour(int rgb) {
        return new PDColor(
                new float[] {(rgb >> 16 & 0xFF) / 255f, (rgb >> 8 & 0xFF) / 255f, (rgb & 0xFF) / 255f},
                PDDeviceRGB.INSTANCE);
    }
}
