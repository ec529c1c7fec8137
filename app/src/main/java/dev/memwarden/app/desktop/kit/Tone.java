package dev.memwarden.app.desktop.kit;

import dev.memwarden.engine.text.Texts;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** What a colour means. Each comes with an icon, so that colour is never the only sign. */
public enum Tone {
    NEUTRAL,
    ACCENT,
    SUCCESS,
    WARNING,
    DANGER;

    /** Sets the stylesheet's {@code -tone-fg} and {@code -tone-bg} for a node and all within it. */
    public <N extends Node> N applyTo(N node) {
        node.getStyleClass().removeIf(name -> name.startsWith("tone-"));
        node.getStyleClass().add("tone-" + Texts.word(this));
        return node;
    }

    public Ikon icon() {
        return switch (this) {
            case NEUTRAL -> Material2OutlinedMZ.REMOVE_CIRCLE_OUTLINE;
            case ACCENT -> Material2OutlinedAL.INFO;
            case SUCCESS -> Material2OutlinedAL.CHECK_CIRCLE;
            case WARNING -> Material2OutlinedMZ.REPORT_PROBLEM;
            case DANGER -> Material2OutlinedAL.ERROR_OUTLINE;
        };
    }
}
