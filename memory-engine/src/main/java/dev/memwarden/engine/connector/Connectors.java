package dev.memwarden.engine.connector;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The connectors that a vault can use, and their formats. */
public final class Connectors {
    /** Why a source can be neither read nor searched. */
    public static final String MISSING =
            "No reader for this kind of source is on the class path. Add dev.memwarden:store-readers.";

    /** Loaded at the first use, which most hosts never make. */
    private static final class Installed {
        static final Connectors ALL =
                new Connectors(ServiceLoader.load(Connector.class, Connector.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList());
    }

    private record Unknown(String id, String title, boolean isErasable) implements StoreFormat {}

    private final List<Connector> all;
    private final Map<String, StoreFormat> formats = new LinkedHashMap<>();

    private Connectors(List<Connector> all) {
        this.all = all;
        all.forEach(connector -> connector.formats().forEach(format -> formats.putIfAbsent(format.id(), format)));
    }

    /** Those on the class path. */
    public static Connectors installed() {
        return Installed.ALL;
    }

    public Connectors with(Connector another) {
        return new Connectors(Stream.concat(all.stream(), Stream.of(another)).toList());
    }

    public Optional<Connector> of(String kind) {
        return all.stream().filter(connector -> connector.kind().equals(kind)).findFirst();
    }

    /** One that no connector has is titled by its id, and cannot be erased from. */
    public StoreFormat format(String id) {
        return formats.getOrDefault(id, new Unknown(id, id, false));
    }

    public List<StoreFormat> formats() {
        return List.copyOf(formats.values());
    }

    /** The ids of the formats that are one of these halves. */
    public List<String> idsOf(StoreFormat.Half... halves) {
        return formats.values().stream()
                .filter(format -> List.of(halves).contains(format.half()))
                .map(StoreFormat::id)
                .toList();
    }
}
