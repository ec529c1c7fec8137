package dev.memwarden.app.desktop.kit.page;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** What a page has to work with: the open vault, the other pages, and the {@link Screen} that they share. */
public final class PageContext extends Screen {
    /** What the shell does on a page's behalf. */
    public interface Navigator {
        void go(PageId page, @Nullable Focus focus);

        void refresh();

        void lock();

        boolean isSample();
    }

    private final Vault vault;
    private final Navigator navigator;
    private final UnaryOperator<String> masker;
    private final BooleanProperty masking = new SimpleBooleanProperty();

    /** The masker hides the personal data in a text and keeps its length. */
    public PageContext(Environment environment, Vault vault, Navigator navigator, UnaryOperator<String> masker) {
        super(environment);
        this.vault = vault;
        this.navigator = navigator;
        this.masker = masker;
    }

    /** Call it from background work only. */
    public Vault vault() {
        return vault;
    }

    /** Whether this is the throwaway vault of invented data. */
    public boolean isSample() {
        return navigator.isSample();
    }

    /** False for an auditor. */
    public boolean canChange() {
        return vault.actor().role() == Actor.Role.OFFICER;
    }

    /** Hides a control from an auditor, who can change nothing. */
    public <N extends Node> N forOfficer(N control) {
        if (!canChange()) {
            Ui.show(control, false);
        }
        return control;
    }

    public void go(PageId page) {
        navigator.go(page, null);
    }

    public void go(PageId page, Focus focus) {
        navigator.go(page, focus);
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
        navigator.refresh();
    }

    /** Closes the vault and returns to the unlock screen. */
    public void lock() {
        navigator.lock();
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
