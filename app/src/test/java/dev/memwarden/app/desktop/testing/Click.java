package dev.memwarden.app.desktop.testing;

import javafx.event.EventHandler;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.robot.Robot;

/** One click of the mouse, and whether it reached its node. Make it on the UI thread. */
final class Click {
    private final Scene scene;
    private final Node node;
    private final EventHandler<MouseEvent> watcher = this::watch;
    private boolean pressed;
    private boolean armedAtRelease;

    Click(Node node) {
        this.node = node;
        scene = node.getScene();
        scene.addEventFilter(MouseEvent.ANY, watcher);
        Bounds bounds = node.localToScreen(node.getLayoutBounds());
        Robot mouse = new Robot();
        // Away first, so that two clicks in one place are no double click.
        mouse.mouseMove(1, 1);
        mouse.mouseMove(bounds.getMinX() + Math.min(12, bounds.getWidth() / 2), bounds.getCenterY());
        mouse.mouseClick(MouseButton.PRIMARY);
    }

    /** Stops watching, and returns whether the click took effect. */
    boolean finish() {
        scene.removeEventFilter(MouseEvent.ANY, watcher);
        boolean actsOnRelease = node instanceof Button || node instanceof Hyperlink || node instanceof CheckBox;
        return pressed && (armedAtRelease || !actsOnRelease);
    }

    private void watch(MouseEvent event) {
        if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
            pressed = event.getTarget() instanceof Node target
                    && (target.equals(node) || Nodes.ancestors(target).anyMatch(node::equals));
        } else if (event.getEventType() == MouseEvent.MOUSE_RELEASED) {
            armedAtRelease = node instanceof ButtonBase button && button.isArmed();
        }
    }
}
