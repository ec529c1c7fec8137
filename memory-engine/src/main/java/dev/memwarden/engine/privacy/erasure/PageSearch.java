package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.personal.subject.Needles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Looks for needles in a database's pages, also where a long record is cut in two between pages. */
final class PageSearch {
    /** The last bytes of a record on one page, and the page on which it goes on. */
    private record Seam(byte[] before, long next) {}

    private final Needles needles;
    private final Map<String, Long> pageOf = new HashMap<>();
    private final Map<String, Long> outsideRecords = new HashMap<>();
    private final List<Seam> seams = new ArrayList<>();
    private final Map<Long, byte[]> startOfOverflow = new HashMap<>();

    PageSearch(Needles needles) {
        this.needles = needles;
    }

    void read(long number, byte[] plain) {
        PageLayout layout = new PageLayout(number, plain);
        List<PageLayout.Cell> cells = layout.cells();
        needles.find(plain, plain.length, (needle, start, end) -> {
            if (cells.stream().noneMatch(cell -> cell.start() <= start && start < cell.end())) {
                // A cell's header may begin a string by chance.
                if (cells.stream().noneMatch(cell -> start < cell.start() && cell.start() < end)) {
                    outsideRecords.putIfAbsent(needle, number);
                }
            } else if (!pageOf.containsKey(needle) && !layout.straddlesValues(start, end)) {
                pageOf.put(needle, number);
            }
        });
        for (PageLayout.Cell cell : cells) {
            if (cell.next() != 0) {
                int from = Math.max(cell.start(), cell.end() - needles.longest());
                seams.add(new Seam(Arrays.copyOfRange(plain, from, cell.end()), cell.next()));
            }
            if (cell.start() == PageLayout.POINTER) {
                startOfOverflow.put(number, Arrays.copyOfRange(plain, cell.start(), cell.start() + needles.longest()));
            }
        }
    }

    /** A page on which each of these needles stands in unused space. */
    Map<String, Long> outsideRecords() {
        return outsideRecords;
    }

    /** A page that holds each needle that was found, or its end. Ask once every page has been read. */
    Map<String, Long> pageOfEachFound() {
        for (Seam seam : seams) {
            byte[] after = startOfOverflow.getOrDefault(seam.next, new byte[0]);
            byte[] joined = ByteBuffer.allocate(seam.before.length + after.length)
                    .put(seam.before)
                    .put(after)
                    .array();
            needles.find(joined, joined.length, (needle, start, end) -> {
                if (start < seam.before.length && end > seam.before.length) {
                    pageOf.putIfAbsent(needle, seam.next);
                }
            });
        }
        return pageOf;
    }
}
