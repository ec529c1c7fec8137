package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The sheets of an Excel workbook (.xlsx), streamed. Formulas give their saved values, and nothing is run. */
public final class Workbook implements AutoCloseable {
    private static final long SHARED_CHARS = 4L * Limits.RECORD_CHARS;
    private static final int MAX_COLUMNS = 16_384;
    private static final int DAYS_FROM_1900_TO_1904 = 1462;

    private interface Handler {
        void start(String element, XMLStreamReader xml) throws XMLStreamException;
    }

    private final ZipArchive archive;
    private final Map<String, String> sheetFiles = new LinkedHashMap<>();
    private final List<String> shared = new ArrayList<>();
    private final List<Boolean> styleIsDate = new ArrayList<>();
    private long sharedChars;
    private int dayShift;

    private Workbook(ZipArchive archive) {
        this.archive = archive;
    }

    /** Empty if the input is no workbook. */
    public static Optional<Workbook> open(Input input, Scratch scratch) {
        try {
            if (!input.startsWith(ZipArchive.MAGIC)) {
                return Optional.empty();
            }
            Workbook book = new Workbook(ZipArchive.open(input.fileIn(scratch), scratch));
            if (!book.archive.isWorkbook()) {
                book.close();
                return Optional.empty();
            }
            return Optional.of(book);
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    /** By name, in the workbook's order. The expected column names help to tell each sheet's header. */
    public Map<String, Table> sheets(Set<String> expectedColumns) {
        if (sheetFiles.isEmpty()) {
            listSheets();
            loadStyles();
            parse("xl/sharedStrings.xml", this::addShared);
        }
        Map<String, Table> sheets = new LinkedHashMap<>();
        sheetFiles.forEach((name, file) -> {
            String place = "sheet " + (sheets.size() + 1);
            sheets.put(
                    name, (visitor, faults) -> read(file, place, new Grid(expectedColumns, visitor, faults), faults));
        });
        return sheets;
    }

    @Override
    public void close() {
        try {
            archive.close();
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    private void listSheets() {
        Map<String, String> targets = new HashMap<>();
        parse(
                "xl/_rels/workbook.xml.rels",
                (element, xml) -> targets.put(attribute(xml, "Id"), attribute(xml, "Target")));
        parse("xl/workbook.xml", (element, xml) -> {
            if (element.equals("sheet")) {
                String target = targets.getOrDefault(attribute(xml, "id"), "");
                sheetFiles.put(attribute(xml, "name"), target.startsWith("/") ? target.substring(1) : "xl/" + target);
            } else if (element.equals("workbookPr")
                    && attribute(xml, "date1904").matches("1|true")) {
                dayShift = DAYS_FROM_1900_TO_1904;
            }
        });
    }

    private void loadStyles() {
        Map<String, String> codes = new HashMap<>();
        parse("xl/styles.xml", (element, xml) -> {
            if (element.equals("numFmt")) {
                codes.put(attribute(xml, "numFmtId"), attribute(xml, "formatCode"));
            } else if (element.equals("cellXfs")) {
                styleIsDate.clear();
            } else if (element.equals("xf")) {
                String id = attribute(xml, "numFmtId");
                String code = Texts.head(codes.getOrDefault(id, ""), 255).replaceAll("\"[^\"]*\"|\\[[^]]*]|\\\\.", "");
                styleIsDate.add(id.matches("1[4-7]|22|2[7-9]|3[0-16]|5[0-8]") || code.matches("(?i).*[dy].*"));
            }
        });
    }

    private void addShared(String element, XMLStreamReader xml) throws XMLStreamException {
        if (element.equals("si")) {
            String text = textWithin(xml);
            sharedChars += text.length() + 32;
            if (sharedChars > SHARED_CHARS) {
                throw VaultException.badInput(
                        "The workbook holds more than the limit of 128 MB of text. Save it as CSV.");
            }
            shared.add(text);
        }
    }

    private void read(String file, String sheet, Grid grid, ReadFaults faults) {
        long[] row = {0};
        String fault = scan(file, (element, xml) -> {
            if (element.equals("row")) {
                String number = attribute(xml, "r");
                row[0] = number.isEmpty() ? row[0] + 1 : Long.parseLong(number);
                grid.add(sheet + ", row " + row[0], cells(xml));
            }
        });
        grid.flush();
        if (fault != null) {
            faults.cutShort(sheet + ", row " + row[0], fault);
        }
    }

    private List<String> cells(XMLStreamReader xml) throws XMLStreamException {
        List<String> cells = new ArrayList<>();
        while (xml.next() != XMLStreamConstants.END_ELEMENT
                || !xml.getLocalName().equals("row")) {
            if (xml.isStartElement() && xml.getLocalName().equals("c")) {
                int column = columnOf(attribute(xml, "r"));
                while (cells.size() < column - 1) {
                    cells.add("");
                }
                cells.add(value(attribute(xml, "t"), attribute(xml, "s"), textWithin(xml)));
            }
        }
        return cells;
    }

    private String value(String type, String style, String saved) {
        if (saved.isEmpty()) {
            return saved;
        }
        return switch (type) {
            case "s" -> shared.get(Integer.parseInt(saved));
            case "b" -> String.valueOf(saved.equals("1"));
            case "", "n" -> {
                int index = style.isEmpty() ? 0 : Integer.parseInt(style);
                yield index < styleIsDate.size() && styleIsDate.get(index)
                        ? Dates.ofSerial(Double.parseDouble(saved) + dayShift).toString()
                        : JsonValues.plain(new BigDecimal(saved));
            }
            default -> saved;
        };
    }

    private static int columnOf(String reference) {
        int column = 0;
        for (int at = 0; at < reference.length() && Character.isLetter(reference.charAt(at)); at++) {
            column = Math.min(MAX_COLUMNS, column * 26 + reference.charAt(at) - 'A' + 1);
        }
        return column;
    }

    /** The text and values inside the current element, without formulas and phonetic guides. */
    private static String textWithin(XMLStreamReader xml) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        Deque<String> open = new ArrayDeque<>(List.of(xml.getLocalName()));
        while (!open.isEmpty()) {
            xml.next();
            if (xml.isStartElement()) {
                open.push(xml.getLocalName());
            } else if (xml.isEndElement()) {
                open.pop();
            } else if (xml.isCharacters() && List.of("t", "v").contains(open.peek()) && !open.contains("rPh")) {
                text.append(xml.getText());
            }
            if (text.length() > Limits.RECORD_CHARS || open.size() > Limits.JSON_DEPTH) {
                throw new XMLStreamException("past a limit");
            }
        }
        return text.indexOf("_x") < 0 ? text.toString() : unescaped(text);
    }

    /** Excel writes control characters as _x000D_. */
    private static String unescaped(CharSequence text) {
        return Pattern.compile("_x(\\p{XDigit}{4})_")
                .matcher(text)
                .replaceAll(hit -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(hit.group(1), 16))));
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private void parse(String member, Handler handler) {
        String fault = scan(member, handler);
        if (fault != null) {
            throw VaultException.badInput(fault);
        }
    }

    /** Returns why the member could not be read to its end, if so. */
    private @Nullable String scan(String member, Handler handler) {
        Input input = archive.members().get(member);
        if (input == null) {
            return archive.isCutShort() ? "The workbook is cut short." : null;
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try (InputStream in = input.bytes()) {
            for (XMLStreamReader xml = factory.createXMLStreamReader(in); xml.hasNext(); ) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    handler.start(xml.getLocalName(), xml);
                }
            }
            return null;
        } catch (IOException
                | XMLStreamException
                | NumberFormatException
                | IndexOutOfBoundsException
                | DateTimeException e) {
            return "The workbook is damaged, or a cell is past the limit of 32 MB.";
        }
    }
}
