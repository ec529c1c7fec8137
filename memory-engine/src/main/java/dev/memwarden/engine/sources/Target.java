package dev.memwarden.engine.sources;

import dev.memwarden.engine.sources.format.ImportOptions;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What the officer pointed at, and how to read it.
 *
 * @param location a path, or a server's address without its password
 */
record Target(String id, SourceInfo.Kind kind, String location, ImportOptions options) {
    static Target of(Engine engine, SourceInfo.Kind kind, String location, ImportOptions options) {
        return new Target(engine.sources().idOf(Texts.word(kind), location), kind, location, options);
    }

    /** The one spelling of a path, so that it is the same source from any working folder. */
    static String locationOf(Path path) {
        try {
            return path.toRealPath().toString();
        } catch (IOException missingOrPipe) {
            return path.toAbsolutePath().normalize().toString();
        }
    }

    Target at(String otherLocation) {
        return new Target(id, kind, otherLocation, options);
    }

    /** The name under which a part is registered as a source. */
    String nameOf(Part part) {
        return part.name().isEmpty()
                ? location
                : location + java.io.File.separator + part.name().replace('/', java.io.File.separatorChar);
    }
}
