package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.knowledge.TopicWords;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.text.DateRange;
import dev.memwarden.engine.write.WriteHook;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lasting insights: what one user's session summaries say on a theme that keeps coming back. */
public final class Insights implements Stage {
    private static final int RECENT_SUMMARIES = 100;
    private static final int MIN_SESSIONS = 3;
    private static final int MAX_THEMES = 5;
    private static final int MAX_SOURCES = 8;
    private static final int MAX_LENGTH = 400;
    private static final int MIN_SESSIONS_AS_NOUN = 2;

    private final Database db;
    private final MemoryRows rows;
    private final Digests digests;

    public Insights(Database db, MemoryRows rows, Digests digests) {
        this.db = db;
        this.rows = rows;
        this.digests = digests;
    }

    @Override
    public int run(Round round, List<Jobs.Job> taken) {
        Jobs.Job job = taken.get(0);
        int written = refresh(job.space());
        round.finish(job);
        return written;
    }

    /** Returns how many insights it wrote. One whose theme has merely gone quiet stays as it is. */
    private int refresh(long space) {
        Map<String, List<MemoryRow>> themes =
                themes(db.read(sql -> rows.where(sql, """
                space = ? AND kind = 'summary' AND +%s
                    AND EXISTS (SELECT 1 FROM stretch WHERE memory = row)
                ORDER BY coalesce(created_at, stored_at) DESC LIMIT ?""".formatted(Visibility.CURRENT), space, RECENT_SUMMARIES)));
        Map<String, MemoryRow> existing = new HashMap<>();
        db.read(sql -> rows.where(
                        sql,
                        "space = ? AND kind = 'insight' AND +source IS NULL AND key IS NOT NULL AND NOT erasing ORDER BY row",
                        space))
                .forEach(insight ->
                        existing.put(Objects.requireNonNull(insight.memory().key()), insight));
        int written = 0;
        for (Map.Entry<String, List<MemoryRow>> theme : themes.entrySet()) {
            written += write(theme.getKey(), theme.getValue(), existing.remove(theme.getKey()));
        }
        for (MemoryRow quiet : existing.values()) {
            db.run(sql -> {
                if (quiet.state().inherited() != Status.ACTIVE) {
                    digests.retire(sql, quiet);
                }
            });
        }
        return written;
    }

    private int write(String theme, List<MemoryRow> summaries, @Nullable MemoryRow previous) {
        if (digests.isCurrent(previous, summaries)) {
            return 0;
        }
        List<Summariser.Passage> lines = summaries.stream()
                .flatMap(summary -> summary.memory().text().lines())
                .filter(line -> terms(line).contains(theme))
                .map(line -> new Summariser.Passage(null, line))
                .toList();
        String gist = digests.summarise(Summariser.Purpose.INSIGHT, lines, MAX_LENGTH);
        if (gist.isEmpty()) {
            return 0;
        }
        String text = heading(theme, summaries) + "\n" + gist;
        Draft draft = Digests.draft(Tier.SEMANTIC, Kinds.INSIGHT, text, summaries);
        return digests.write(draft.withKey(theme).withScope(draft.scope().withSession(null)), previous, WriteHook.NONE)
                        .isPresent()
                ? 1
                : 0;
    }

    private static String heading(String theme, List<MemoryRow> summaries) {
        String spelling = summaries.stream()
                .map(summary -> topics(summary).get(theme))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(theme);
        DateRange days = DateRange.of(
                day(summaries.get(0)), day(summaries.get(summaries.size() - 1)).plusDays(1));
        return "Recurring theme: " + spelling + ". It came up in " + summaries.size() + " sessions " + days.inWords()
                + ".";
    }

    private static LocalDate day(MemoryRow summary) {
        return LocalDate.ofInstant(summary.memory().time(), ZoneOffset.UTC);
    }

    private static Map<String, String> topics(MemoryRow summary) {
        Map<String, String> topics = new HashMap<>();
        summary.memory()
                .text()
                .lines()
                .forEach(line -> TopicWords.topics(speech(line)).forEach(topics::putIfAbsent));
        return topics;
    }

    /** The nouns that most sessions share, each with its latest summaries, oldest first. */
    private static Map<String, List<MemoryRow>> themes(List<MemoryRow> newestFirst) {
        Map<String, Map<String, MemoryRow>> sessionsByTerm = new TreeMap<>();
        Set<String> speakers = new HashSet<>();
        Map<String, Integer> asNoun = new HashMap<>();
        for (MemoryRow summary : newestFirst) {
            topics(summary).keySet().forEach(topic -> asNoun.merge(topic, 1, Integer::sum));
            summary.memory().text().lines().forEach(line -> {
                speakers.addAll(TopicWords.of(line.substring(0, speechStart(line))));
                terms(line)
                        .forEach(term -> sessionsByTerm
                                .computeIfAbsent(term, any -> new LinkedHashMap<>())
                                .putIfAbsent(SessionSummaries.sitting(summary.memory()), summary));
            });
        }
        Map<String, List<MemoryRow>> themes = new LinkedHashMap<>();
        sessionsByTerm.entrySet().stream()
                .filter(term -> term.getValue().size() >= MIN_SESSIONS
                        && asNoun.getOrDefault(term.getKey(), 0)
                                >= Math.max(
                                        MIN_SESSIONS_AS_NOUN, term.getValue().size() / 3)
                        && speakers.stream().noneMatch(speaker -> speaker.startsWith(term.getKey())))
                .sorted(Comparator.comparingInt(term -> -term.getValue().size()))
                .limit(MAX_THEMES)
                .forEach(term -> themes.put(
                        term.getKey(),
                        term.getValue().values().stream()
                                .limit(MAX_SOURCES)
                                .sorted(Comparator.comparing(
                                        summary -> summary.memory().time()))
                                .toList()));
        return themes;
    }

    private static String speech(String line) {
        int start = speechStart(line);
        return start == 0 ? line : line.substring(start + ": ".length());
    }

    private static Set<String> terms(String line) {
        return TopicWords.of(speech(line));
    }

    /** Past the "Ada: " with which a quoted line starts. */
    private static int speechStart(String line) {
        int colon = line.indexOf(": ");
        return colon > 0 && line.substring(0, colon).split(" ", 0).length <= 3 ? colon : 0;
    }
}
