package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Pronouns;
import dev.memwarden.engine.store.MemoryRow;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows each conversation for a few turns after a match, for those that go on about the person without naming them. */
final class FollowUps {

    /** A turn that starts so adds to the one before it. */
    private static final Pattern GOES_ON = Pattern.compile(
            "(?iU)\\W*(?:and|also|plus|btw|oh and|apparently|turns out|because|but|poor|same (?:person|guy|woman|man)|th(?:at|e) (?:guy|woman|man|lady)"
                    + "|und|außerdem|übrigens|et|aussi|d'ailleurs|y|además|también|e|inoltre|anche|também|en|ook|oraz|poza tym|a taky|och|dessutom|ja|és|ayrıca|и|а ещё|ещё|також)\\b");

    private static final Set<PiiType> SPECIAL =
            Arrays.stream(PiiType.values()).filter(PiiType::special).collect(Collectors.toSet());
    private static final Pattern OF_ONESELF =
            Pattern.compile("(?iU)\\b(?:I|my|ich|meine?|je|mon|yo|mi|ik|mijn|я|меня)\\b");

    private static final int LONGEST_CLOSELY_READ = 500;

    private record Conversation(long space, String session) {}

    private record Topic(long match, int turnsLeft) {}

    private final Map<Conversation, Topic> topics = new HashMap<>();
    private int closeReadings;

    /** @param closeReadings in how many short turns at most to look for special categories, which is slow */
    FollowUps(int closeReadings) {
        this.closeReadings = closeReadings;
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
            topics.put(conversation, new Topic(row.row(), Pronouns.TURNS));
            return 0;
        }
        Topic topic = topics.remove(conversation);
        if (topic == null || namesAnother) {
            return 0;
        }
        boolean continues = Pronouns.occurIn(memory.text()) || addsToIt(memory.text());
        if (continues || topic.turnsLeft > 1) {
            topics.put(conversation, new Topic(topic.match, continues ? Pronouns.TURNS : topic.turnsLeft - 1));
        }
        return continues ? topic.match : 0;
    }

    private boolean addsToIt(String text) {
        if (text.length() > LONGEST_CLOSELY_READ || OF_ONESELF.matcher(text).find()) {
            return false;
        }
        return GOES_ON.matcher(text).lookingAt()
                || (closeReadings-- > 0 && !PiiFinder.find(text, SPECIAL).isEmpty());
    }
}
