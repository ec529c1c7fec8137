package dev.memwarden.app.documents.pdf;

import com.lowagie.text.Element;
import com.lowagie.text.Font;
import com.lowagie.text.PageSize;
import com.lowagie.text.Rectangle;
import com.lowagie.text.pdf.PdfPCell;
import com.lowagie.text.pdf.PdfPTable;
import com.lowagie.text.pdf.PdfWriter;
import java.awt.Color;
import java.text.Bidi;

/** All text is set in table cells, since only there does OpenPDF join Arabic and order right-to-left text. */
final class Cells {
    record Style(float size, int weight, Color colour) {}

    static final float MARGIN = 56;
    static final float WIDTH = PageSize.A4.getWidth() - 2 * MARGIN;

    static final Color INK = new Color(0x1F2328);
    static final Color MUTED = new Color(0x59636E);
    static final Color RULE = new Color(0xD1D9E0);
    static final Color BLUE = new Color(0x0969DA);

    static final Style BODY = new Style(10, Font.NORMAL, INK);
    static final Style STRONG = new Style(10, Font.BOLD, INK);
    static final Style CELL = new Style(9, Font.NORMAL, INK);
    static final Style SMALL = new Style(8, Font.NORMAL, MUTED);

    private static final int LONGEST_NAME = 40;

    private final Typeface typeface;

    Cells(Typeface typeface) {
        this.typeface = typeface;
    }

    /** A table across the page, whose rows may run over to the next. */
    static PdfPTable table(float... shares) {
        PdfPTable table = new PdfPTable(shares);
        table.setTotalWidth(WIDTH);
        table.setLockedWidth(true);
        table.setHorizontalAlignment(Element.ALIGN_LEFT);
        table.setSplitLate(false);
        return table;
    }

    static void rule(PdfPCell cell, int sides, float width, Color colour) {
        cell.setBorder(sides);
        cell.setBorderWidth(width);
        cell.setBorderColor(colour);
    }

    /** A cell without borders. The padding, in points, goes above and below the text. */
    PdfPCell of(String text, Style style, float padding) {
        boolean rightToLeft = text.chars().map(Cells::direction).sum() < 0;
        PdfPCell cell = new PdfPCell(typeface.phrase(text, rightToLeft, style.size, style.weight, style.colour));
        cell.setBorder(Rectangle.NO_BORDER);
        cell.setLeading(0, 1.4f);
        cell.setPadding(0);
        // OpenPDF puts all of a line's leading above it.
        cell.setPaddingTop(padding - 0.35f * style.size);
        cell.setPaddingBottom(padding + 0.35f * style.size);
        if (Bidi.requiresBidi(text.toCharArray(), 0, text.length())) {
            cell.setRunDirection(rightToLeft ? PdfWriter.RUN_DIRECTION_RTL : PdfWriter.RUN_DIRECTION_LTR);
            // Right-to-left text has its sides swapped, so this keeps a name under the column's title.
            cell.setHorizontalAlignment(
                    rightToLeft && text.length() <= LONGEST_NAME ? Element.ALIGN_RIGHT : Element.ALIGN_LEFT);
        }
        return cell;
    }

    private static int direction(int letter) {
        return switch (Character.getDirectionality(letter)) {
            case Character.DIRECTIONALITY_LEFT_TO_RIGHT -> 1;
            case Character.DIRECTIONALITY_RIGHT_TO_LEFT, Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC -> -1;
            default -> 0;
        };
    }
}
