package dev.memwarden.app.documents.pdf;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Bar charts of counts, drawn as vectors, with each bar's number printed beside it. */
final class Charts {
    private static final Sheet.Style LABEL = new Sheet.Style(9, Sheet.INK, false);
    private static final float LABEL_WIDTH = 150;
    private static final float NUMBER_WIDTH = 60;
    private static final float COLUMNS_HEIGHT = 100;
    private static final float WIDEST_COLUMN = 56;

    private Charts() {}

    /** A bar across the page for each name. */
    static void bars(Sheet sheet, String title, Map<String, Long> counts) throws IOException {
        sheet.need(Math.min(Sheet.HEIGHT / 2, (counts.size() + 2) * (LABEL.leading() + 3)));
        sheet.flow(title, Sheet.STRONG, 0);
        sheet.down(4);
        float scale = (Sheet.WIDTH - LABEL_WIDTH - NUMBER_WIDTH) / largest(counts);
        for (Map.Entry<String, Long> bar : counts.entrySet()) {
            List<String> name = sheet.wrap(bar.getKey(), LABEL, LABEL_WIDTH - 8);
            sheet.need(name.size() * LABEL.leading());
            float length = length(bar.getValue(), scale);
            sheet.box(LABEL_WIDTH, sheet.y() + 1, length, LABEL.leading() - 2, Sheet.BLUE);
            sheet.text(Pdf.words(bar.getValue()), LABEL, LABEL_WIDTH + length + 4, sheet.y());
            for (String line : name) {
                sheet.text(line, LABEL, 0, sheet.y());
                sheet.down(LABEL.leading());
            }
            sheet.down(3);
        }
        sheet.down(10);
    }

    /** A column for each of a dozen or so steps in time. */
    static void columns(Sheet sheet, String title, Map<String, Long> counts) throws IOException {
        sheet.need(COLUMNS_HEIGHT + 70);
        sheet.flow(title, Sheet.STRONG, 0);
        sheet.down(COLUMNS_HEIGHT + 16);
        float step = Math.min(WIDEST_COLUMN, Sheet.WIDTH / Math.max(1, counts.size()));
        float scale = COLUMNS_HEIGHT / largest(counts);
        float x = 0;
        for (Map.Entry<String, Long> column : counts.entrySet()) {
            float height = length(column.getValue(), scale);
            sheet.box(x + step * 0.15f, sheet.y() - height, step * 0.7f, height, Sheet.BLUE);
            centre(sheet, List.of(Pdf.words(column.getValue())), x + step / 2, sheet.y() - height - 12);
            centre(sheet, sheet.wrap(column.getKey(), Sheet.SMALL, step - 2), x + step / 2, sheet.y() + 2);
            x += step;
        }
        sheet.rule(sheet.y());
        sheet.down(36);
    }

    private static void centre(Sheet sheet, List<String> lines, float middle, float top) throws IOException {
        for (int at = 0; at < lines.size(); at++) {
            float half = sheet.typeface().width(lines.get(at), Sheet.SMALL.size()) / 2;
            sheet.text(lines.get(at), Sheet.SMALL, middle - half, top + at * Sheet.SMALL.leading());
        }
    }

    /** A count of one beside a million still gets a mark. */
    private static float length(long count, float scale) {
        return count == 0 ? 0 : Math.max(0.75f, count * scale);
    }

    private static float largest(Map<String, Long> counts) {
        return (float) Math.max(
                1, counts.values().stream().mapToLong(Long::longValue).max().orElse(1));
    }
}
