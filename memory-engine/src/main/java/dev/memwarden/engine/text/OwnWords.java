package dev.memwarden.engine.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the parts of a message in which "I" is its sender: not what they pasted, forwarded or acted, nor what others
 * said in a chat. Pasted text seldom marks its end, so unless it does, the rest of the message goes with it.
 */
public final class OwnWords {
    private static final Pattern FENCE = Pattern.compile("\\s*+(```|~~~|\"\"\"|'''|-{3,}+(?=\\s*$)|={3,}+(?=\\s*$))");
    private static final Pattern ELEMENT = Pattern.compile("<([A-Za-z][\\w-]{0,40}+)(?: [^<>\\n]{0,200}+)?>");

    /** Speech in quotes after a colon, which is a block within its line. */
    private static final Pattern INLINE =
            Pattern.compile(": ++[\"“„«](?=[^\"”“»]{0,200}?\\b(?:I|[Mm]y)\\b)[^\"”“»]{1,4000}+[\"”“»]");

    /** "[Ada] ", "&lt;ada&gt; ", "Ada: " or "ada_91: ", perhaps after a time. */
    private static final Pattern SENDER = Pattern.compile("\\s*+(?:\\[?\\d[\\d/.,: -]{3,24}+(?:[AP]M)?]? ?(?:- )?)?(?:"
            + "\\[(?<bracket>[\\p{L}@][^\\[\\]:\\n]{0,63}+)]:? |<(?<angle>[\\p{L}@][\\w.-]{1,30}+)> "
            + "|\\*{0,2}(?<colon>@\\w{2,30}+|\\p{Lu}[\\p{L}\\d_'.-]{0,30}+(?: \\p{Lu}[\\p{L}'.-]{0,30}+){0,2}"
            + "|[\\p{Ll}\\p{Lo}][\\p{L}\\p{M}\\d_'.-]{1,30}+)"
            + "(?: ?[(\\[][^()\\[\\]\\n]{1,30}+[)\\]])?\\*{0,2}:\\*{0,2} )");

    /** A name and a time on a line of their own, as copied from a chat. */
    private static final Pattern CHAT_HEADER = Pattern.compile(
            "\\p{Lu}[\\p{L}'-]++(?: \\p{Lu}[\\p{L}'-]++){0,2}(?: {2,}| [—-] (?:\\w+ at )?| \\[)\\d\\d?:\\d\\d(?: ?[AP]M)?]?\\s*");

    private static final Pattern SELF = Pattern.compile("(?i)me|myself|i|you|user|human");
    private static final Pattern HEADING = Pattern.compile(
            "(?i)(?:.* )?(?:notes?|updates?|fyi|btw|p\\.?p?\\.?s\\.?|nb|edit|news"
                    + "|context|background|important|urgent|remember|reminder|also|anyway|ok|okay|yes|no|well|so|hi|hey|hello|thanks|sorry"
                    + "|q|problem|issue|bug|error|warning|goal|task|todo|help|request|summary|tl|tldr|dr|info|facts?|profile|bio|about|me"
                    + "|status|answer|reason|result|details?|setup|stack|work|job|home|health|diet|food|family|pets?|hobbies|hobby|allergy"
                    + "|allergies|name|city|address|languages?|tools?|personal|style|first|second|third|finally|today|yesterday|now|again"
                    + "|tbh|psa|imo|imho|lol|heads-up|aside|sidenote|side-note|fix|feat|idea|tip|hint|plan|thought|age|role|location|oops|hmm|ugh|yeah|yep|nope"
                    + "|plus|but|and|wait|oh|wow|look|listen|ooc|voice|audio|image|photo|disclaimer|caveat|confession|constraints?|x|claude|hermes|assistant|e-?mail|phone"
                    + "|\\w+(?:tions?|ences?|ments?)|(?:actual|honest|serious|personal|current|recent|basic|sad|fortunate|unfortunate)(?:al)?ly)(?: #?\\d+)?");
    private static final Pattern SPEECH = Pattern.compile("(?i)\\b(?:i|my|me|we|hi|hello|hey)\\b|[.!?]\\s*+$");

    /** What a host puts before a message, such as the one that it replies to. */
    private static final Pattern PREFACE = Pattern.compile(
            "(?is)\\s*+\\[(?:replying to|in reply to|quot(?:e|ed|ing)|system|the user sent (?:an? )?(?:image|photo|document|file))\\b.{0,4000}?][ \\t]*+(?:\\n|$)");

    private final @Nullable String speaker;
    private final List<String> kept = new ArrayList<>();
    private boolean acting;
    private boolean borrowing;
    private boolean justIntroduced;
    private boolean othersTurn;
    private boolean othersToTheEnd;
    private boolean changed;
    private boolean foreignLead;
    private String previous = "";

    private OwnWords(@Nullable String speaker, boolean acting) {
        this.speaker = speaker;
        this.acting = acting;
    }

    /** One sender's messages in order, since a role-play, or a paste that was announced, outlasts its message. */
    public static final class Conversation {
        private final @Nullable String speaker;
        private boolean acting;
        private boolean pasteAnnounced;

        public Conversation(@Nullable String speaker) {
            this.speaker = speaker;
        }

        /** The sender's own words in the next message: the text itself if all of it is. */
        public String next(String text) {
            OwnWords reading = new OwnWords(speaker, acting);
            Matcher preface = PREFACE.matcher(text);
            String bare = withoutElements(preface.lookingAt() ? text.substring(preface.end()) : text);
            if (!pasteAnnounced) {
                reading.read(bare.lines().toList());
            }
            String own = pasteAnnounced || reading.changed
                    ? String.join("\n", reading.kept).strip()
                    : bare;
            acting = reading.acting;
            pasteAnnounced = VoiceCues.announcesAPaste(text);
            return own;
        }

        /** Takes note of a message whose words are not wanted, which is quicker. */
        public void skip(String text) {
            if (acting || VoiceCues.mayOutlast(text)) {
                next(text);
            } else {
                pasteAnnounced = false;
            }
        }
    }

    /** Of a message that stands alone. */
    public static String of(String text, @Nullable String speaker) {
        return new Conversation(speaker).next(text);
    }

    /** The name in brackets with which a host starts a message from a group. */
    public static Optional<String> sender(String text) {
        Matcher label = SENDER.matcher(text);
        return Optional.ofNullable(label.lookingAt() ? label.group("bracket") : null)
                .filter(name -> !HEADING.matcher(name).matches());
    }

    private void read(List<String> lines) {
        int letterEnd = VoiceCues.endOfLetter(lines);
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            Matcher fence = FENCE.matcher(line);
            if (fence.lookingAt()
                    && (justIntroduced || "`~\"'".contains(fence.group(1).substring(0, 1)))) {
                String mark = fence.group(1).substring(0, 3);
                if (!line.substring(fence.end()).contains(mark)) {
                    do {
                        at++;
                    } while (at < lines.size() && !lines.get(at).contains(mark));
                }
                endOfBlock();
            } else if (line.stripLeading().startsWith(">")) {
                endOfBlock();
            } else if (at < letterEnd
                    && VoiceCues.opensALetter(
                            line,
                            at > 0
                                    || lines.subList(Math.min(letterEnd + 1, lines.size()), lines.size()).stream()
                                            .limit(20)
                                            .anyMatch(after -> after.contains("?")))) {
                at = letterEnd;
                justIntroduced = true;
                endOfBlock();
            } else if (VoiceCues.opensAForward(line, at + 1 < lines.size() ? lines.get(at + 1) : "")) {
                // Its header may be a block of its own, so that the end of a block is not the end of it.
                changed = true;
                return;
            } else {
                readLine(line, at == 0);
            }
        }
    }

    /** Pasted text that is set off has an end, after which the sender speaks again. */
    private void endOfBlock() {
        borrowing &= !justIntroduced;
        justIntroduced = false;
        foreignLead = false;
        changed = true;
    }

    private void readLine(String line, boolean first) {
        if (line.isBlank()) {
            othersTurn &= othersToTheEnd;
            kept.add(line);
            return;
        }
        String said = withoutLabel(line, first);
        if (justIntroduced && VoiceCues.isQuotation(said)) {
            endOfBlock();
            return;
        }
        List<String> own = new ArrayList<>();
        List<String> sentences = Sentences.split(INLINE.matcher(said).replaceAll(":\n\"\"\n"));
        String last = sentences.isEmpty() ? "" : sentences.get(sentences.size() - 1);
        for (String sentence : sentences) {
            if (sentence.equals("\"\"")) {
                endOfBlock();
                continue;
            }
            justIntroduced = false;
            if (VoiceCues.disownsWhatCameBefore(sentence, !own.isEmpty() || !kept.isEmpty())) {
                kept.clear();
                own.clear();
                borrowing = false;
                continue;
            }
            borrowing &= !VoiceCues.resumes(sentence);
            if (!borrowing && !othersTurn) {
                acting = VoiceCues.actingAfter(previous, sentence, acting);
                borrowing = VoiceCues.isANewVoice(previous, sentence)
                        || (foreignLead && VoiceCues.speaksInEnglish(sentence));
                foreignLead = !borrowing && (foreignLead || VoiceCues.isForeign(sentence));
            }
            if (!borrowing && !acting && !othersTurn) {
                int cut = VoiceCues.introduction(sentence, last.equals(sentence));
                own.add(cut < 0 ? sentence : sentence.substring(0, cut));
                changed |= cut >= 0;
                borrowing = cut >= 0;
                justIntroduced = borrowing && !sentence.matches("(?s).*: +\\S.*");
            }
            previous = sentence;
        }
        boolean whole = own.equals(sentences);
        changed |= !whole;
        kept.add(whole ? said : String.join(" ", own));
    }

    private String withoutLabel(String line, boolean first) {
        Matcher label = SENDER.matcher(line);
        if (CHAT_HEADER.matcher(line).matches()) {
            othersTurn = true;
            othersToTheEnd = false;
        }
        if (!label.lookingAt()) {
            return line;
        }
        String bracket = label.group("bracket");
        String name =
                bracket != null ? bracket : Objects.requireNonNullElse(label.group("colon"), "" + label.group("angle"));
        String said = line.substring(label.end());
        if (name.equalsIgnoreCase(speaker) || SELF.matcher(name).matches()) {
            othersTurn = false;
            changed = true;
            return said;
        }
        if (!HEADING.matcher(name).matches() && SPEECH.matcher(said).find()) {
            othersTurn = true;
            othersToTheEnd = first && bracket != null;
        }
        return line;
    }

    private static String withoutElements(String text) {
        StringBuilder rest = new StringBuilder();
        Matcher open = ELEMENT.matcher(text);
        Set<String> unclosed = new HashSet<>();
        int at = 0;
        for (int from = 0; unclosed.size() < 50 && open.find(from); from = Math.max(at, open.end())) {
            String name = open.group(1);
            // Some hosts wrap what the user typed.
            if (name.matches("(?i)user(?:[_-]\\w+)?|task|query|[biu]|em|strong|p") || unclosed.contains(name)) {
                continue;
            }
            int close = text.indexOf("</" + name + ">", open.end());
            if (close < 0) {
                unclosed.add(name);
            } else {
                // A quoted line in its place, so that it reads as any other block that is set off.
                rest.append(text, at, open.start()).append("\n>\n");
                at = close + name.length() + 3;
            }
        }
        return at == 0 ? text : rest.append(text, at, text.length()).toString();
    }
}
