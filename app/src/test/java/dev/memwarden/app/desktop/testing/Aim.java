package dev.memwarden.app.desktop.testing;

import java.util.Optional;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.MouseEvent;

/** Watches one click: it tells whether the click reached its node, and keeps a miss from pressing anything else. */
final class Aim {
    private final Scene scene;
    private final Node node;
    private final Optional<Point2D> point;
    private final EventHandler<MouseEvent> watcher = this::watch;
    private boolean pressed;
    private boolean armedAtRelease;

    Aim(Scene scene, Node node) {
        this.scene = scene;
        this.node = node;
        point = Optional.ofNullable(node.localToScreen(node.getLayoutBounds()))
                .map(bounds ->
                        new Point2D(bounds.getMinX() + Math.min(12, bounds.getWidth() / 2), bounds.getCenterY()));
        scene.addEventFilter(MouseEvent.ANY, watcher);
    }

    /** Where to click on the screen; nowhere if the node has left the window. */
    Optional<Point2D> point() {
        return point;
    }

    /** Stops watching, and returns whether the click took effect. */
    boolean finish() {
        scene.removeEventFilter(MouseEvent.ANY, watcher);
        boolean actsOnRelease = node instanceof Button || node instanceof Hyperlink || node instanceof CheckBox;
        return pressed && (armedAtRelease || !actsOnRelease);
    }

    private void watch(MouseEvent event) {
        if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
            pressed = event.getTarget() instanceof Node target && isWithin(target);
        } else if (event.getEventType() == MouseEvent.MOUSE_RELEASED) {
            armedAtRelease = node instanceof ButtonBase button && button.isArmed();
        } else if (event.getEventType() != MouseEvent.MOUSE_CLICKED) {
            return;
        }
        if (!pressed) {
            event.consume();
        }
    }

    private boolean isWithin(Node target) {
        return target.equals(node) || Nodes.ancestors(target).anyMatch(node::equals);
    }
}
