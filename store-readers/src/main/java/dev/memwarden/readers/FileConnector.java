package dev.memwarden.readers;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.connector.Connector;
import dev.memwarden.engine.connector.Discovery;
import dev.memwarden.engine.connector.Found;
import dev.memwarden.engine.connector.KnownPart;
import dev.memwarden.engine.connector.Location;
import dev.memwarden.engine.connector.Opened;
import dev.memwarden.engine.connector.Part;
import dev.memwarden.engine.connector.Search;
import dev.memwarden.readers.discover.StoreFinder;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.Bundle;
import dev.memwarden.readers.mem0.Mem0Halves;
import dev.memwarden.readers.postgres.PostgresTables;
import dev.memwarden.readers.raw.RawSearch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reaches a file, a folder or an archive. */
public final class FileConnector implements Connector {
    @Override
    public String kind() {
        return "file";
    }

    @Override
    public List<Format> formats() {
        return Formats.all().stream()
                .filter(format -> !(format instanceof PostgresTables))
                .toList();
    }

    @Override
    public Opened open(Location location, Progress progress) {
        Formats.requireKnown(location.options());
        if (!Files.exists(location.path())) {
            return Opened.refusal("There is no such file or folder.");
        }
        Bundle bundle = Bundle.open(location.path(), location.offLimits());
        List<Part> parts = bundle.parts().stream()
                .<Part>map(part -> new FilePart(
                        part.name(), part.input().in(location.options().encoding())))
                .toList();
        return new Opened(parts, bundle.refusals(), bundle.skipped(), bundle::close);
    }

    @Override
    public Found search(Location location, Search search) {
        RawSearch raw = new RawSearch(search.seekers(), search.progress()).path(location.path(), location.offLimits());
        Mem0Halves halves = new Mem0Halves(search.halves());
        halves.missingOf(location).forEach(raw::unreached);
        halves.companionsOf(location).forEach(raw::beside);
        copiesOf(location).forEach(copy -> raw.copy(copy, location.offLimits()));
        return raw;
    }

    @Override
    public Discovery discover(Discovery.Area area, Predicate<Path> offLimits, Progress progress) {
        return new StoreFinder(Formats::of, offLimits, progress).in(area);
    }

    @Override
    public List<String> affectedBy(String importId, List<KnownPart> halves) {
        return new Mem0Halves(halves).affectedBy(importId);
    }

    @Override
    public boolean searchesIn(Location source, Location other) {
        return copiesOf(source)
                .anyMatch(copy -> copy.startsWith(other.path()) || other.path().startsWith(copy));
    }

    private Stream<Path> copiesOf(Location location) {
        return formats().stream()
                .flatMap(format -> format.copiesOf(location.path()).stream())
                .filter(copy -> !copy.startsWith(location.path())
                        && !location.offLimits().test(copy));
    }
}
