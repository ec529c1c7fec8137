package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.Recipients;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A subject's data with the information that GDPR Article 15 requires. Other people's identifiers are masked. */
public final class AccessPackage {
    private static final Set<PiiType> OF_OTHERS =
            EnumSet.of(PiiType.PERSON, PiiType.EMAIL_ADDRESS, PiiType.PHONE_NUMBER, PiiType.CREDENTIAL);
    private static final String RIGHTS =
            "You may ask us to correct or erase this data or to restrict its use, and you may object to its use."
                    + " You may complain to the supervisory authority.";

    /** One memory, as the subject is shown it. */
    public record Item(
            String id,
            String kind,
            String status,
            Instant time,
            String from,
            boolean derived,
            String text,
            Map<String, String> metadata) {}

    private final SubjectMatcher matcher;
    private final Instant madeAt;
    private final List<Item> items;
    private final Map<String, String> about = new LinkedHashMap<>();
    private final List<String> sources;
    private final List<String> recipients;
    private final List<String> retention;
    private final long withheld;

    AccessPackage(
            Sql sql,
            SourceRegistry registry,
            Recipients served,
            Instant madeAt,
            SearchResult preview,
            Set<String> reviewed) {
        if (!preview.matches().stream()
                .map(match -> match.memory().id())
                .collect(Collectors.toSet())
                .containsAll(reviewed)) {
            throw VaultException.badInput("A memory to include is not among the subject's matches.");
        }
        matcher = new SubjectMatcher(preview.subject());
        this.madeAt = madeAt;
        List<Match> disclosed = preview.matches().stream()
                .filter(match -> match.clue() == Clue.OWN_ACCOUNT
                        || reviewed.contains(match.memory().id()))
                .toList();
        withheld = preview.certain().size()
                - disclosed.stream().filter(Match::certain).count();
        items = disclosed.stream().map(this::item).toList();
        sources = disclosed.stream()
                .map(match -> match.memory().source())
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(id -> registry.get(sql, id).stream())
                .map(source -> source.kind() + ": " + mask(source.name().replaceAll(".*[/\\\\]", ""), true))
                .toList();
        List<String> ids =
                preview.certain().stream().map(match -> match.memory().id()).toList();
        recipients = served.of(sql, ids).stream()
                .map(one -> "Agent " + mask(one.agent(), true))
                .distinct()
                .toList();
        retention = RetentionRules.all(sql).stream()
                .filter(rule -> rule.filter().get(MemoryFilter.Facet.USER) == null
                        || preview.subject().userIds().contains(rule.filter().get(MemoryFilter.Facet.USER)))
                .map(rule -> rule.days() + " days for " + rule.covers())
                .toList();
        describe(PrivacySettings.read(sql), disclosed);
    }

    public Instant madeAt() {
        return madeAt;
    }

    public List<Item> items() {
        return items;
    }

    /** The controller, purposes, categories and rights, each under its heading. */
    public Map<String, String> about() {
        return Collections.unmodifiableMap(about);
    }

    public List<String> sources() {
        return sources;
    }

    public List<String> recipients() {
        return recipients;
    }

    public List<String> retention() {
        return retention;
    }

    /** How many mentions in other people's conversations are left out. */
    public long withheld() {
        return withheld;
    }

    public String json() {
        ObjectNode json = Json.object()
                .put("format", "memwarden-access-package")
                .put("version", 1)
                .put("madeAt", madeAt.toString());
        json.set("about", Json.mapper().valueToTree(about));
        json.set("sources", Json.mapper().valueToTree(sources));
        json.set("recipients", Json.mapper().valueToTree(recipients));
        json.set("retention", Json.mapper().valueToTree(retention));
        json.put("mentionsNotIncluded", withheld).set("memories", Json.mapper().valueToTree(items));
        return json.toPrettyString() + "\n";
    }

    private void describe(PrivacySettings settings, List<Match> disclosed) {
        Arrays.stream(PrivacySettings.Detail.values())
                .filter(detail -> detail != PrivacySettings.Detail.PEOPLE)
                .forEach(detail -> about.put(detail.label(), settings.detail(detail)));
        Stream<String> found = disclosed.stream()
                .flatMap(match -> PiiFinder.find(match.memory().text()).stream())
                .map(PiiSpan::type)
                .distinct()
                .sorted()
                .map(PiiType::label);
        about.put(
                "Categories of data",
                Stream.concat(Stream.of("Conversations"), found).collect(Collectors.joining(", ")));
        about.put("Your rights", RIGHTS);
    }

    private Item item(Match match) {
        Memory memory = match.memory();
        boolean own = match.clue() == Clue.OWN_ACCOUNT;
        Map<String, String> metadata = new TreeMap<>(own ? memory.metadata() : Map.of());
        metadata.replaceAll((field, value) -> mask(value, true));
        String from = own ? Texts.word(memory.origin()) : "another person's conversation";
        return new Item(
                memory.id(),
                memory.kind(),
                Texts.word(memory.status()),
                memory.time(),
                from,
                memory.source() == null,
                mask(memory.text(), own),
                metadata);
    }

    /** In the subject's own account an address or a card is taken to be theirs; elsewhere it is not. */
    private String mask(String text, boolean ownAccount) {
        List<Mention> mine = matcher.find(text).stream()
                .filter(mention -> mention.clue().certain()
                        || (ownAccount && (mention.clue() == Clue.GIVEN_NAME || mention.clue() == Clue.SURNAME)))
                .toList();
        List<PiiSpan> others = PiiFinder.find(text).stream()
                .filter(span -> ownAccount
                        ? OF_OTHERS.contains(span.type())
                        : !span.type().special())
                .filter(span -> mine.stream()
                        .noneMatch(mention -> mention.start() <= span.start() && mention.end() >= span.end()))
                .toList();
        return PiiFinder.mask(text, others);
    }
}
