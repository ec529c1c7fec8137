package dev.memwarden.app.desktop.testing;

import java.util.Map;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import org.testfx.api.FxToolkit;

/** Starts JavaFX on Monocle, which draws the real window into memory and so needs no display. */
final class HeadlessToolkit {
    private HeadlessToolkit() {}

    static void start() {
        Map.of(
                        "testfx.robot",
                        "glass",
                        "testfx.headless",
                        "true",
                        "glass.platform",
                        "Monocle",
                        "monocle.platform",
                        "Headless",
                        "headless.geometry",
                        "1280x760-32",
                        "testfx.robot.move_max_count",
                        "1",
                        "prism.order",
                        "sw",
                        "prism.lcdtext",
                        "false",
                        "javafx.animation.pulse",
                        "10",
                        "java.awt.headless",
                        "true")
                .forEach(System::setProperty);
        try {
            FxToolkit.registerPrimaryStage();
        } catch (TimeoutException e) {
            throw new IllegalStateException("JavaFX did not start", e);
        }
        Platform.setImplicitExit(false);
    }
}
