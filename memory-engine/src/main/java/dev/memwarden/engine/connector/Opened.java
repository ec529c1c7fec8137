package dev.memwarden.engine.connector;

import java.util.List;

/**
 * A location while it is open.
 *
 * @param refused the files and folders in it that could not be opened
 * @param skipped what was passed over in it, with the kind of thing as the reason
 */
public record Opened(List<Part> parts, List<Refusal> refused, List<Refusal> skipped, Runnable closer)
        implements AutoCloseable {
    /** A file or folder that could not be opened, or not to its end. */
    public record Refusal(String name, String reason) {}

    public static Opened of(Part part, Runnable closer) {
        return new Opened(List.of(part), List.of(), List.of(), closer);
    }

    public static Opened refusal(String reason) {
        return new Opened(List.of(), List.of(new Refusal("", reason)), List.of(), () -> {});
    }

    @Override
    public void close() {
        closer.run();
    }
}
