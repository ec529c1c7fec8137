package dev.memwarden.engine.privacy.search;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.HashMap;
import java.util.Map;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.store.MemoryRow;
import java.util.regex.Pattern;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import java.util.Set;
import dev.memwarden.engine.Tier;
/** Follows each conversation for a few turns after a match, for those that go on about the person without naming them. */
public final class FollowUps {
    static final int TURNS = 3;

    private static final Pattern PRONOUN = Pattern.compile("(?iU)\\b(?:she|her|hers|herself|he|him|his|himself|sie|er|ihr|ihre[mnrs]?|ihm|ihn|seine[mnrs]?"
            + "|elle|lui|il(?! y a| faut)|ella|él|su|sus|lei|gli|sua|suo|ela|ele|del[ae]|zij|ze|hij|hem|haar|zijn|ona|jej|jego|mu|nią|nim|niej|niego|jí|jeho|její"
            + "|hon|hun|han|hans|henne[s]?|honom|hän\\w{0,4}|onun|onu|neki|ő|она|он|её|ее|его|ей|ему|неё|него|вона|він|її|його|йому|αυτή|αυτός|هي|هو|היא|הוא|שלה|שלו|वह|उस\\w{0,2})\\b"
            + "|她|他|彼|그녀|그는|그분");

    /** A turn that starts so adds to the one before it. */
    private static final Pattern GOES_ON = Pattern.compile("(?iU)\\W*(?:and|also|plus|btw|oh and|apparently|turns out|because|but|poor|same (?:person|guy|woman|man)|th(?:at|e) (?:guy|woman|man|lady)"
            + "|und|außerdem|übrigens|et|aussi|d'ailleurs|y|además|también|e|inoltre|anche|também|en|ook|oraz|poza tym|a taky|och|dessutom|ja|és|ayrıca|и|а ещё|ещё|також)\\b");

    private static final Set<PiiType> SPECIAL = Arrays.stream(PiiType.values()).filter(PiiType::special).collect(Collectors.toSet());
    private static final Pattern OF_ONESELF = Pattern.compile("(?iU)\\b(?:I|my|ich|meine?|je|mon|yo|mi|ik|mijn|я|меня)\\b");

    /** Looking for special categories is slow, so a search does it this often at most, and in short turns. */
    private static final int MOST_CLOSE_READINGS = 300;

    private static final int LONGEST_CLOSELY_READ = 500;

    private record Conversation(long space, String session) {}

    private record Topic(long match, int turnsLeft) {}

    private final Map<Conversation, Topic> topics = new HashMap<>();
    private int closeReadings;

    FollowUps() {}

    /** Whether a turn speaks of someone as "she" or "he". */
    public static boolean hasPronoun(String text) {
        return PRONOUN.matcher(text).find();
    }

    /**
     * Takes every memory in the order of storing.
     *
     * @return the row of the match that it goes on from; 0 for none
     */
    long next(MemoryRow row, boolean matched, boolean namesAnother) {
        Memory memory = row.memory();
        if (memory.tier() != Tier.EPISODIC || (!matched && topics.isEmpty())) {
            return 0;
        }
        Conversation conversation = new Conversation(row.space(), memory.scope().session());
        if (matched) {
            topics.put(conversation, new Topic(row.row(), TURNS));
            return 0;
        }
        Topic topic = topics.remove(conversation);
        if (topic == null || namesAnother) {
            return 0;
        }
        boolean continues = hasPronoun(memory.text()) || addsToIt(memory.text());
        if (continues || topic.turnsLeft > 1) {
            topics.put(conversation, new Topic(topic.match, continues ? TURNS : topic.turnsLeft - 1));
        }
        return continues ? topic.match : 0;
    }

    private boolean addsToIt(String text) {
        if (text.length() > LONGEST_CLOSELY_READ || OF_ONESELF.matcher(text).find()) {
            return false;
        }
        return GOES_ON.matcher(text).lookingAt() || (closeReadings++ < MOST_CLOSE_READINGS && !PiiFinder.find(text, SPECIAL).isEmpty());
    }
}
