import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Writes the libraries' part of the third-party notices: {@code java Notices.java SBOM.xml STAGE OUTPUT}. It fails if
 * a library offers no licence that is known to go with Apache-2.0.
 */
final class Notices {
    private static final Pattern COMPATIBLE =
            Pattern.compile("Apache-2\\.0|MIT(-0)?|BSD-[23](-Clause)?|Unicode-3\\.0|Bouncy Castle Licence|Go License"
                    + "|MPL-(1\\.1|2\\.0)|Mozilla Public License Version (1\\.1|2\\.0)|GPL-2\\.0-with-classpath-exception");
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)(^|/)[^/]*(licen[cs]e|notices?|copying|ofl)(\\.zentus|[^/.]*(\\.(txt|md))?)$");

    public static void main(String[] args) throws Exception {
        Map<String, List<String>> libraries = libraries(Path.of(args[0]));
        libraries.forEach((library, licences) -> {
            if (licences.stream().noneMatch(COMPATIBLE.asMatchPredicate())) {
                throw new IllegalStateException(library + " has no licence known to be compatible: " + licences);
            }
        });
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(Path.of(args[2])))) {
            out.printf("%nLIBRARIES%n%nWhere a library offers a choice, it is used under the most permissive one.%n%n");
            libraries.forEach((library, licences) -> out.printf("%s: %s%n", library, String.join(", ", licences)));
            legalTexts(Path.of(args[1]))
                    .forEach((text, places) ->
                            out.printf("%n%s%nFrom %s%n%n%s%n", "=".repeat(80), String.join("\nand ", places), text));
        }
    }

    private static Map<String, List<String>> libraries(Path sbom) throws Exception {
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(sbom.toFile())
                .getDocumentElement();
        Map<String, List<String>> libraries = new TreeMap<>();
        for (Element component : within(
                        within(root, "components").reduce((tools, ours) -> ours).orElseThrow(), "component")
                .toList()) {
            List<String> licences = within(component, "license")
                    .map(licence -> first(licence, "*"))
                    .toList();
            String name = first(component, "group") + ":" + first(component, "name");
            libraries.put(name + " " + first(component, "version"), licences);
        }
        return libraries;
    }

    /** Each distinct licence or notice that a jar carries, with the places that hold it. */
    private static Map<String, List<String>> legalTexts(Path stage) throws IOException {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        try (Stream<Path> files = Files.walk(stage)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (LEGAL_FILE.matcher(entry.getName()).find()) {
                            String text = new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
                            texts.computeIfAbsent(text.strip(), key -> new ArrayList<>())
                                    .add(jar.getFileName() + ", " + entry.getName());
                        }
                    }
                }
            }
        }
        return texts;
    }

    private static String first(Element parent, String tag) {
        return within(parent, tag).findFirst().orElseThrow().getTextContent();
    }

    private static Stream<Element> within(Element parent, String tag) {
        NodeList found = parent.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength()).mapToObj(index -> (Element) found.item(index));
    }
}
