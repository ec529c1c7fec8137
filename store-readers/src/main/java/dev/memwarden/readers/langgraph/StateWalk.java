package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.langgraph.StateValue.Found;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Takes a saved state apart into messages and values. Each text is a value of its own and says whose object it lies in,
 * so that the owner's erasure takes all of the object, and that of someone whom it merely mentions takes only that text.
 */
public final class StateWalk {
    /** A message, and where it stands. */
    public record Placed(Message message, StatePlace slot) {}

    private static final Pattern FIELD_NAME = Pattern.compile("[A-Za-z_]*");
    private static final Pattern TELLING = Pattern.compile("\\S\\s+\\S|@|[^\\p{ASCII}]|(\\d[-/.]?){6}");
    private static final Pattern CODE = Pattern.compile("(?=.*\\d)[\\w.-]{3,40}");
    private static final Pattern ID = Pattern.compile("(?i)(.*[_.])?(id|ts)s?|.*_at");

    /** Someone whom a part of the state is about, and the short values that go with their name. */
    private record Owner(String path, List<String> about, List<StatePlace> core) {}

    private static final Owner NOBODY = new Owner("", List.of(), List.of());

    private final List<Placed> messages = new ArrayList<>();
    private final List<Found> values = new ArrayList<>();
    private final List<Owner> owners = new ArrayList<>();
    private final Set<JsonNode> holdingMessages = Collections.newSetFromMap(new IdentityHashMap<>());

    private StateWalk() {}

    /** Of an object whose keys are channels. */
    public static StateWalk of(JsonNode channels) {
        StateWalk walk = new StateWalk();
        walk.findMessages(channels);
        walk.fields(StatePlace.in(channels, ""), "", NOBODY, true, false);
        walk.owners.stream()
                .filter(owner -> !owner.core.isEmpty())
                .forEach(owner -> walk.values.add(StateValue.several(owner.path, owner.core, owner.about)));
        return walk;
    }

    public List<Placed> messages() {
        return messages;
    }

    public List<Found> values() {
        return values;
    }

    /** Whether nothing but blanks is left in the value. */
    public static boolean isBlank(JsonNode value) {
        StateWalk walk = of(Json.object().set("value", value));
        return walk.messages.isEmpty() && walk.values.isEmpty();
    }

    private boolean findMessages(JsonNode container) {
        boolean any = false;
        for (StatePlace slot : StatePlace.in(container, "")) {
            Optional<Message> message = Message.of(slot.value());
            message.ifPresent(found -> messages.add(new Placed(found, slot)));
            any |= message.isPresent() || (slot.content().isContainer() && findMessages(slot.content()));
        }
        if (any) {
            holdingMessages.add(container);
        }
        return any;
    }

    private void visit(StatePlace slot, Owner owner) {
        JsonNode content = slot.content();
        if (Message.of(slot.value()).isPresent()
                || slot.className().equals("RemoveMessage")
                || JsonValues.text(content, "type").equals("remove")) {
            return;
        }
        if (slot.isLeaf()) {
            leaf(slot, owner);
        } else if (content.isArray()) {
            StatePlace.in(content, slot.path()).forEach(element -> visit(element, owner));
        } else {
            boolean wholeState = slot.path().isEmpty()
                    || holdingMessages.contains(content)
                    || slot.module().startsWith("langgraph.types");
            fields(StatePlace.in(content, slot.path()), slot.path(), owner, wholeState, slot.index() >= 0);
        }
    }

    private void fields(List<StatePlace> fields, String path, Owner outer, boolean wholeState, boolean inList) {
        Identities identities = Identities.of(fields, wholeState);
        IdentityHashMap<List<StatePlace>, Owner> inner = new IdentityHashMap<>();
        identities
                .byPrefix()
                .values()
                .forEach(slots -> inner.computeIfAbsent(slots, any -> ownerOf(slots, path, outer, inList)));
        Set<String> identifying = inner.keySet().stream()
                .flatMap(List::stream)
                .map(StatePlace::path)
                .collect(Collectors.toSet());
        for (StatePlace field : fields) {
            boolean taken = identifying.contains(field.path())
                    || identifying.stream().anyMatch(part -> part.startsWith(field.path() + "."));
            if (taken || (path.isEmpty() && field.key().contains(":"))) {
                continue;
            }
            String prefix = identities.prefixFor(field);
            boolean owned = !prefix.isEmpty() || !wholeState || Identities.isPersonal(field);
            Owner owner = owned ? inner.getOrDefault(identities.byPrefix().get(prefix), outer) : outer;
            // A key such as "Ada Byron" or "u-17" is data, and says whose the value is.
            boolean keyed = !path.isEmpty() && !FIELD_NAME.matcher(field.key()).matches();
            visit(
                    field,
                    keyed ? add(field.path(), owner.about, List.of(field.key().replace("\0", "#")), List.of()) : owner);
        }
    }

    /** One of several people in a list, or one with contact data of their own, is no part of whoever holds them. */
    private Owner ownerOf(List<StatePlace> identity, String path, Owner outer, boolean inList) {
        boolean named = identity.stream().anyMatch(Identities::isName);
        boolean apart = named && (inList || !identity.stream().allMatch(Identities::isName));
        List<String> about = identity.stream().map(StatePlace::text).toList();
        return add(path, apart ? List.of() : outer.about, about, identity);
    }

    private Owner add(String path, List<String> inherited, List<String> own, List<StatePlace> core) {
        Owner owner =
                new Owner(path, Stream.concat(inherited.stream(), own.stream()).toList(), new ArrayList<>(core));
        owners.add(owner);
        return owner;
    }

    private void leaf(StatePlace slot, Owner owner) {
        String text = slot.text();
        if (text.isEmpty()) {
            return;
        }
        boolean telling = slot.value().isString()
                && TELLING.matcher(text).find()
                && (text.contains(" ")
                        || text.contains("@")
                        || !ID.matcher(slot.path()).matches());
        // A code in someone's object may be another person's id, whose erasure must take no more than that.
        boolean code = !owner.about.isEmpty()
                && slot.value().isString()
                && CODE.matcher(text).matches();
        if (telling || code || owner.about.isEmpty()) {
            values.add(StateValue.single(slot, owner.about, telling || code));
        } else {
            owner.core.add(slot);
        }
    }
}
