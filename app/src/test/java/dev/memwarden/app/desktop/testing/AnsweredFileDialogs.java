package dev.memwarden.app.desktop.testing;

import dev.memwarden.app.desktop.kit.dialog.FileDialogs;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** File dialogs that give the answers a test has lined up. */
final class AnsweredFileDialogs implements FileDialogs {
    private final Queue<List<Path>> answers = new ConcurrentLinkedQueue<>();

    void answerWith(List<Path> files) {
        answers.add(files);
    }

    @Override
    public List<Path> openMany(String title, String... patterns) {
        return Objects.requireNonNull(answers.poll(), () -> "The test gave no answer for: " + title);
    }

    @Override
    public Optional<Path> open(String title, String... patterns) {
        return openMany(title).stream().findFirst();
    }

    @Override
    public Optional<Path> save(String title, String suggestedName) {
        return open(title);
    }

    @Override
    public Optional<Path> folder(String title) {
        return open(title);
    }
}
