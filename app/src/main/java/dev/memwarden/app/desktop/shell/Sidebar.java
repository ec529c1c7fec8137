package dev.memwarden.app.desktop.shell;

import atlantafx.base.controls.Spacer;
import dev.memwarden.app.desktop.gate.Gate;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** The list of pages. It is one stop for Tab, and the arrow keys move within it. */
final class Sidebar extends VBox {
    private static final double WIDTH = 200;

    private final Map<PageId, ToggleButton> buttons = new EnumMap<>(PageId.class);
    private final Map<PageId, Label> counts = new EnumMap<>(PageId.class);
    private final Consumer<PageId> go;

    Sidebar(Node menu, Consumer<PageId> go) {
        this.go = go;
        VBox items = Ui.styled(new VBox(), "sidebar-items");
        String group = "";
        for (PageId page : PageId.values()) {
            if (!page.group().equals(group)) {
                group = page.group();
                items.getChildren().add(Ui.styled(Ui.label(group), "sidebar-group"));
            }
            items.getChildren().add(item(page));
        }
        getStyleClass().add("sidebar");
        setMinWidth(WIDTH);
        setPrefWidth(WIDTH);
        HBox top = Ui.styled(Ui.row(Gate.brand(), new Spacer(), menu), "sidebar-top");
        top.setSpacing(0);
        getChildren().addAll(top, Ui.grow(Ui.scrolling(items)));
    }

    void select(PageId selected) {
        buttons.forEach((page, button) -> {
            button.setSelected(page == selected);
            button.setFocusTraversable(page == selected);
        });
    }

    void focus(PageId page) {
        Objects.requireNonNull(buttons.get(page)).requestFocus();
    }

    /** Shows how many things on that page wait for the user. */
    void setCount(PageId page, long count) {
        Label label = Objects.requireNonNull(counts.get(page));
        label.setText(count > 999 ? "999+" : String.valueOf(count));
        label.setVisible(count > 0);
        Objects.requireNonNull(buttons.get(page)).setAccessibleHelp(count > 0 ? count + " waiting" : null);
    }

    private Node item(PageId page) {
        ToggleButton button = Ui.styled(new ToggleButton(page.title(), new FontIcon(page.icon())), "nav-item");
        button.setOnAction(event -> go.accept(page));
        button.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
                key.consume();
                int step = key.getCode() == KeyCode.UP ? -1 : 1;
                List<PageId> pages = List.of(PageId.values());
                PageId next = pages.get(Math.floorMod(pages.indexOf(page) + step, pages.size()));
                go.accept(next);
                focus(next);
            }
        });
        Label count = Ui.styled(Ui.label(""), "nav-count");
        count.setVisible(false);
        count.setMouseTransparent(true);
        StackPane.setAlignment(count, Pos.CENTER_RIGHT);
        StackPane.setMargin(count, new Insets(0, Ui.GAP, 0, 0));
        buttons.put(page, button);
        counts.put(page, count);
        return new StackPane(button, count);
    }
}
