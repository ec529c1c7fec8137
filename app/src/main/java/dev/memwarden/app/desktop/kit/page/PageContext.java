package dev.memwarden.app.desktop.kit.page;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** What a page has to work with: the other pages and the {@link Screen} that they share. */
public final class PageContext extends Screen {
    /** What the shell does on a page's behalf. */
    public interface Shell {
        void go(PageId page, @Nullable Focus focus);

        void refresh();

        void lock();

        boolean isSample();

        boolean canChange();

        void startImport();

        long exportTable(Path file, List<String> titles, Consumer<Consumer<List<?>>> rows);
    }

    private final Shell shell;
    private final UnaryOperator<String> masker;
    private final BooleanProperty masking = new SimpleBooleanProperty();

    /** The masker hides the personal data in a text and keeps its length. */
    public PageContext(Environment environment, Shell shell, UnaryOperator<String> masker) {
        super(environment);

        this.shell = shell;
        this.masker = masker;
    }

    /** Whether this is the throwaway vault of invented data. */
    public boolean isSample() {
        return shell.isSample();
    }

    /** False for an auditor. */
    public boolean canChange() {
        return shell.canChange();
    }

    /** Hides a control from an auditor, who can change nothing. */
    public <N extends Node> N forOfficer(N control) {
        if (!canChange()) {
            Ui.show(control, false);
        }
        return control;
    }

    public void go(PageId page) {
        shell.go(page, null);
    }

    public void go(PageId page, Focus focus) {
        shell.go(page, focus);
    }

    /** Opens Memories with this one selected. */
    public void showMemory(String id) {
        go(PageId.MEMORIES, new Focus.OnMemory(id));
    }

    /** Opens Memories on just these. */
    public void showMemories(String description, List<String> ids) {
        go(PageId.MEMORIES, new Focus.OnMemories(description, ids));
    }

    @Override
    public void changed() {
        shell.refresh();
    }

    /** Opens the first step of an import. */
    public void startImport() {
        shell.startImport();
    }

    /** Writes a table as CSV, records the export, and returns the number of rows. Call it off the UI thread. */
    public long exportTable(Path file, List<String> titles, Consumer<Consumer<List<?>>> rows) {
        return shell.exportTable(file, titles, rows);
    }

    /** Closes the vault and returns to the unlock screen. */
    public void lock() {
        shell.lock();
    }

    /** Whether personal data is masked on screen. */
    public BooleanProperty maskingProperty() {
        return masking;
    }

    /** The text with its personal data masked, if the user asked for that. Its length does not change. */
    public String mask(String text) {
        return masking.get() ? masker.apply(text) : text;
    }

    /** A user id or a person's name, hidden whole while masking is on. */
    public String maskName(String name) {
        return masking.get() && !name.isEmpty() ? "••••••" : name;
    }

    /** Untrusted text for a label: masked if need be, on one line, with hidden characters shown. */
    public String line(String text, int maxLength) {
        // The margin lets the masker see the whole of an identifier that the cut would split.
        return Texts.line(mask(Texts.head(text, 4 * maxLength + 100)), maxLength);
    }
}
