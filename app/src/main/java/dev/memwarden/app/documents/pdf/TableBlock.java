package dev.memwarden.app.documents.pdf;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table whose cells wrap and whose header repeats on each page. Numbers are set to the right.
 *
 * @param header empty for a list of names and values
 * @param shares each column's part of the width
 */
record TableBlock(List<String> header, List<Integer> shares, List<? extends List<?>> rows) implements Pdf.Block {
    private static final Sheet.Style CELL = new Sheet.Style(9, Sheet.INK, false);
    private static final Sheet.Style HEAD = new Sheet.Style(9, Sheet.INK, true);
    private static final float PADDING = 3;
    private static final float INSET = 5;

    @Override
    public void draw(Sheet sheet) throws IOException {
        sheet.need(4 * CELL.leading());
        drawHeader(sheet);
        for (List<?> row : rows) {
            List<List<String>> cells = wrap(sheet, row, CELL);
            // A row stays on one page unless it is too long for that to be worth a gap.
            if (sheet.need(Math.min(height(cells), Sheet.HEIGHT / 4))) {
                drawHeader(sheet);
            }
            draw(sheet, cells, CELL);
        }
        sheet.down(10);
    }

    private void drawHeader(Sheet sheet) throws IOException {
        if (header.isEmpty()) {
            sheet.rule(sheet.y());
            return;
        }
        List<List<String>> cells = wrap(sheet, header, HEAD);
        sheet.box(0, sheet.y(), Sheet.WIDTH, height(cells), Sheet.SHADE);
        draw(sheet, cells, HEAD);
    }

    private void draw(Sheet sheet, List<List<String>> cells, Sheet.Style style) throws IOException {
        sheet.down(PADDING);
        for (int line = 0; line < lines(cells); line++) {
            if (sheet.need(style.leading())) {
                drawHeader(sheet);
            }
            float x = 0;
            for (int column = 0; column < cells.size(); column++) {
                String text =
                        line < cells.get(column).size() ? cells.get(column).get(line) : "";
                if (isNumeric(column)) {
                    sheet.textEndingAt(text, style, x + width(column) - INSET, sheet.y());
                } else {
                    sheet.text(text, style, x + INSET, sheet.y());
                }
                x += width(column);
            }
            sheet.down(style.leading());
        }
        sheet.down(PADDING);
        sheet.rule(sheet.y());
    }

    private List<List<String>> wrap(Sheet sheet, List<?> row, Sheet.Style style) {
        return IntStream.range(0, shares.size())
                .mapToObj(column -> sheet.wrap(Pdf.words(row.get(column)), style, width(column) - 2 * INSET))
                .toList();
    }

    private boolean isNumeric(int column) {
        return !header.isEmpty() && !rows.isEmpty() && rows.get(0).get(column) instanceof Number;
    }

    private float width(int column) {
        return Sheet.WIDTH
                * shares.get(column)
                / shares.stream().mapToInt(Integer::intValue).sum();
    }

    private static int lines(List<List<String>> cells) {
        return cells.stream().mapToInt(List::size).max().orElse(1);
    }

    private static float height(List<List<String>> cells) {
        return lines(cells) * CELL.leading() + 2 * PADDING;
    }
}
