package dev.memwarden.app.desktop.shell;

import dev.memwarden.app.desktop.kit.Preferences;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Opens the window at the size that it was left at, as far as the display allows. */
final class WindowSize {
    private static final double TITLE_BAR = 32;

    private WindowSize() {}

    /** Gives the stage an empty scene of that size. */
    static Scene restore(Stage stage, Preferences preferences) {
        Rectangle2D display = Screen.getPrimary().getVisualBounds();
        stage.setMinWidth(Math.min(1024, display.getWidth()));
        stage.setMinHeight(Math.min(600, display.getHeight()));
        Scene scene = new Scene(
                new StackPane(),
                within(stage.getMinWidth(), preferences.number("window.width", 1360), display.getWidth()),
                within(
                        stage.getMinHeight(),
                        preferences.number("window.height", 820),
                        display.getHeight() - TITLE_BAR));
        stage.setScene(scene);
        stage.setMaximized(preferences.flag("window.maximized", false));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            preferences.put("window.maximized", stage.isMaximized());
            if (!stage.isMaximized()) {
                preferences.put("window.width", scene.getWidth());
                preferences.put("window.height", scene.getHeight());
            }
        });
        return scene;
    }

    private static double within(double least, double value, double most) {
        return Math.max(least, Math.min(value, most));
    }
}
