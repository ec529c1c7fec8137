package dev.memwarden.app.documents.pdf;

import com.lowagie.text.Element;
import com.lowagie.text.Rectangle;
import com.lowagie.text.pdf.PdfPCell;
import com.lowagie.text.pdf.PdfPTable;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Bar charts of counts, as tables in which each bar is painted beside its number. */
final class Charts {
    private static final float LABEL_WIDTH = 150;
    private static final float NUMBER_WIDTH = 60;
    private static final float COLUMNS_HEIGHT = 100;
    private static final float WIDEST_COLUMN = 56;

    private Charts() {}

    static PdfPTable bars(Cells cells, Map<String, Long> counts) {
        PdfPTable chart = Cells.table(LABEL_WIDTH, Cells.WIDTH - LABEL_WIDTH);
        counts.forEach((name, count) -> {
            float length = length(count, counts, Cells.WIDTH - LABEL_WIDTH - NUMBER_WIDTH);
            PdfPCell number = cells.of(Pdf.words(count), Cells.CELL, 1.5f);
            number.setPaddingLeft(length + 4);
            paint(number, at -> new Rectangle(at.getLeft(), at.getTop(13), at.getLeft(length), at.getTop(2.5f)));
            chart.addCell(cells.of(name, Cells.CELL, 1.5f));
            chart.addCell(number);
        });
        return chart;
    }

    static PdfPTable columns(Cells cells, Map<String, Long> counts) {
        PdfPTable chart = new PdfPTable(counts.size());
        chart.setWidthPercentage(Math.min(100, 100 * counts.size() * WIDEST_COLUMN / Cells.WIDTH));
        chart.setHorizontalAlignment(Element.ALIGN_LEFT);
        for (long count : counts.values()) {
            float height = length(count, counts, COLUMNS_HEIGHT);
            PdfPCell number = cells.of(Pdf.words(count), Cells.SMALL, 0);
            number.setPaddingTop(COLUMNS_HEIGHT - height);
            number.setPaddingBottom(height + 4);
            number.setNoWrap(true);
            number.setHorizontalAlignment(Element.ALIGN_CENTER);
            Cells.rule(number, Rectangle.BOTTOM, 0.5f, Cells.RULE);
            paint(number, at -> new Rectangle(at.getLeft(6), at.getBottom(), at.getRight(6), at.getBottom(height)));
            chart.addCell(number);
        }
        for (String step : counts.keySet()) {
            PdfPCell label = cells.of(step, Cells.SMALL, 2);
            label.setPaddingLeft(2);
            label.setPaddingRight(2);
            label.setHorizontalAlignment(Element.ALIGN_CENTER);
            chart.addCell(label);
        }
        return chart;
    }

    private static void paint(PdfPCell cell, UnaryOperator<Rectangle> barInCell) {
        cell.setCellEvent((same, place, canvases) -> {
            Rectangle bar = barInCell.apply(place);
            bar.setBackgroundColor(Cells.BLUE);
            if (bar.getWidth() > 0 && bar.getHeight() > 0) {
                canvases[PdfPTable.BACKGROUNDCANVAS].rectangle(bar);
            }
        });
    }

    /** A count of one beside a million still gets a mark. */
    private static float length(long count, Map<String, Long> all, float longest) {
        return count == 0
                ? 0
                : Math.max(0.75f, longest * count / all.values().stream().reduce(1L, Math::max));
    }
}
