package dev.memwarden.app.hosts;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.hosts.Hosts;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The project that a folder belongs to: its repository, or else the folder itself. Its scope is named after where it was
 * first seen, and bookmarks lead back to that from wherever the repository is now. They hold digests and no path.
 */
public final class Project {
    private static final int LONGEST_NAME = 60;
    private static final int ID_LENGTH = 8;

    private final Hosts hosts;
    private final Scope user;
    private final Repository repository;
    private final String title;
    private final boolean namedByTheHost;

    public Project(Hosts hosts, Scope user, Machine machine, Path folder) {
        this.hosts = hosts;
        this.user = user;
        namedByTheHost = !machine.folders()
                .environment()
                .getOrDefault("CLAUDE_PROJECT_DIR", "")
                .isBlank();
        // The working folder follows the agent's shell, while this names where the session began.
        Path began = machine.folder("CLAUDE_PROJECT_DIR", folder);
        repository = Repository.around(folder.startsWith(began) ? began : folder, machine.home());
        // A home folder bears the user's name.
        title = Texts.head(
                repository.root().equals(Repository.real(machine.home()))
                        ? "home"
                        : Objects.toString(repository.root().getFileName(), "root"),
                LONGEST_NAME);
    }

    /** The user's scope narrowed to the project. */
    public Scope scope() {
        return hosts.projectScope(user, title, id());
    }

    /** {@link #scope}, after noting how to know the project again. */
    public Scope enter() {
        String id = id();
        Map<String, String> marks = new HashMap<>();
        Stream.concat(repository.marks().stream(), Stream.of("entered " + id))
                .filter(mark -> !known(mark).equals(Optional.of(id)))
                .forEach(mark -> marks.put(name(mark), id));
        if (repository.isUnmistakable() && known("claimed " + id).isEmpty()) {
            marks.put(name("claimed " + id), id);
        }
        if (!marks.isEmpty()) {
            hosts.saveBookmarks(user, marks);
        }
        return hosts.projectScope(user, title, id);
    }

    /** Whether a hook or a tool has recorded here. */
    public boolean wasEntered() {
        return known("entered " + id()).isPresent();
    }

    /** Whether it has memories, or is about to. */
    public boolean isInUse() {
        return wasEntered() || hosts.hasMemories(scope());
    }

    /** Whether the host said which folder it works in, and did not merely start us in one. */
    public boolean isNamedByTheHost() {
        return namedByTheHost;
    }

    private String id() {
        List<String> marks = repository.marks();
        return marks.stream().flatMap(mark -> known(mark).stream()).findFirst().orElseGet(() -> {
            String ofPath = digest(repository.root().toString());
            // Another repository was here before, and has moved or gone.
            return repository.isUnmistakable() && known("claimed " + ofPath).isPresent()
                    ? digest(marks.get(0))
                    : ofPath;
        });
    }

    private Optional<String> known(String mark) {
        return hosts.bookmark(user, name(mark));
    }

    private String digest(String text) {
        return hosts.digest(text).substring(0, ID_LENGTH);
    }

    private static String name(String mark) {
        return "project " + mark;
    }
}
