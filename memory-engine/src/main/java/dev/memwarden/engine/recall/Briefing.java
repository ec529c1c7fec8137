package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import java.util.List;
import java.util.Map;

/** Serves excerpts that no prompt asked for, without what has ended since. */
public final class Briefing {
    private final AgentView view;
    private final FactSignals facts;

    public Briefing(AgentView view, FactSignals facts) {
        this.view = view;
        this.facts = facts;
    }

    /**
     * As many of the first as fit, logged as served.
     *
     * @param scopes the reader's first, then any other whose corrections count
     */
    public Context serve(List<Caller.Agent> scopes, List<Excerpt> excerpts, int budget) {
        List<Hit> hits = excerpts.stream()
                .map(excerpt -> new Hit(excerpt.memory(), 0, Map.of(), true, excerpt.text()))
                .toList();
        Assembler assembler = new Assembler(budget, Truncation.OLDEST_FIRST);
        for (Reviewed reviewed : facts.review(scopes, hits, List.of())) {
            int at = hits.indexOf(reviewed.hit());
            assembler.addExcerpt(
                    reviewed.namesTheSubject() ? reviewed : reviewed.current(),
                    at < 0 ? "later" : excerpts.get(at).about());
        }
        Context context = assembler.build();
        view.served(
                scopes.get(0),
                context.memories().stream().map(Memory::id).toList(),
                context.memories().size(),
                null,
                Map.of());
        return context;
    }
}
