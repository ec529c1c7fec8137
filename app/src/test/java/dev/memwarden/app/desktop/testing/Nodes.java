package dev.memwarden.app.desktop.testing;

import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableRow;
import javafx.scene.control.TitledPane;
import javafx.scene.control.TreeTableRow;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Reads the scene as a user does: only what is visible, and by the names that are shown or spoken. */
final class Nodes {
    private Nodes() {}

    static Stream<Node> visible(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        Stream<Node> below = node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Nodes::visible)
                : Stream.empty();
        return Stream.concat(Stream.of(node), below);
    }

    static boolean isNamed(Node node, String name) {
        return name.equals(node.getAccessibleText())
                || (node instanceof Labeled labeled && name.equals(labeled.getText()))
                || (node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Label label
                        && name.equals(label.getText()));
    }

    /** All the text in and under a node, a line for each label. */
    static String text(Node node) {
        if (!node.isVisible()) {
            return "";
        }
        if (node instanceof Text run) {
            return node.getStyleClass().contains("ikonli-font-icon") ? "" : run.getText();
        }
        if (node instanceof Labeled labeled) {
            String own = Objects.requireNonNullElse(labeled.getText(), "");
            return (own + " " + (labeled.getGraphic() == null ? "" : text(labeled.getGraphic()))).strip()
                    + (node instanceof TitledPane pane && pane.isExpanded() ? "\n" + text(pane.getContent()) : "")
                    + (node instanceof TableRow<?> || node instanceof TreeTableRow<?> ? below(labeled, " | ") : "");
        }
        return node instanceof Parent parent ? below(parent, node instanceof TextFlow ? "" : "\n") : "";
    }

    static Stream<Node> ancestors(Node node) {
        return Stream.iterate((Node) node.getParent(), Objects::nonNull, Node::getParent);
    }

    private static String below(Parent parent, String separator) {
        // A table reuses its rows in any order.
        return parent.getChildrenUnmodifiable().stream()
                .sorted(Comparator.comparingInt(child -> child instanceof TableRow<?> row ? row.getIndex() : 0))
                .map(Nodes::text)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(separator));
    }
}
