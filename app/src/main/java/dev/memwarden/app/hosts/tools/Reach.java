package dev.memwarden.app.hosts.tools;

import dev.memwarden.app.hosts.Project;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.hosts.Hosts;
import dev.memwarden.engine.hosts.ProjectMemory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a server's tools work in: the user's, and that of the project in which the host started it. The project
 * is looked up at each call, since its first hook may fire after the server has started.
 */
record Reach(Hosts hosts, Scope user, @Nullable Project project) {
    ProjectMemory memory() {
        return hosts.project(user, scopes().get(0));
    }

    /** The project's first, if it has any memory. */
    List<Scope> scopes() {
        return project != null && project.isInUse() ? List.of(project.scope(), user) : List.of(user);
    }

    /** Whether a note stays in the project unless it says otherwise. A host with no hooks may start us anywhere. */
    boolean isRecorded() {
        return project != null && (project.wasEntered() || project.isNamedByTheHost());
    }

    Scope enterProject() {
        return project == null ? user : project.enter();
    }
}
