package dev.memwarden.app.desktop.kit.chart;

import java.util.List;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;

/** Lines that stop where a step has no value, since joining across it would draw what nobody measured. */
final class BrokenLineChart extends LineChart<String, Number> {
    private final CategoryAxis steps;

    BrokenLineChart(CategoryAxis steps, NumberAxis values) {
        super(steps, values);
        this.steps = steps;
    }

    @Override
    protected void layoutPlotChildren() {
        super.layoutPlotChildren();
        for (Series<String, Number> series : getData()) {
            if (series.getNode() instanceof Path line) {
                breakAtGaps(line.getElements());
            }
        }
    }

    private void breakAtGaps(List<PathElement> line) {
        double previous = Double.POSITIVE_INFINITY;
        for (int at = 0; at < line.size(); at++) {
            if (line.get(at) instanceof LineTo point) {
                if (point.getX() - previous > 1.5 * steps.getCategorySpacing()) {
                    line.set(at, new MoveTo(point.getX(), point.getY()));
                }
                previous = point.getX();
            }
        }
    }
}
