package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.desktop.knowledge.KnowledgeModel.Held;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import java.time.Instant;
import javafx.scene.Node;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** How much of each kind of memory dates from before a moment, with a way to those memories. */
final class HeldTable {

    private final PageContext context;
    private final KnowledgeModel model;
    private final DataTable<Held> table;
    private MemoryFilter all = MemoryFilter.ALL;

    HeldTable(PageContext context, KnowledgeModel model) {
        this.context = context;
        this.model = model;
        table = new DataTable<Held>(context, "Memory held on the date")
                .column("Kind", 200, held -> held.kind().replace('_', ' '))
                .column("Said by then, in any status today", 280, Held::count)
                .whenEmpty(Material2OutlinedAL.HISTORY, "No memory", "Nothing had been said by the end of that day.")
                .onOpen(held -> open(held.filter()));
        table.withFooter(Ui.button(
                "Show in Memories",
                () -> open(table.selected().map(Held::filter).orElse(all))));
    }

    Node view() {
        return table;
    }

    void load(Scope user, Instant date) {
        MemoryFilter filter = Focus.OnUser.filter(user).with(Facet.UNTIL, date.plusMillis(1));
        all = filter;
        table.load(() -> model.held(filter));
    }

    private void open(MemoryFilter filter) {
        context.go(PageId.MEMORIES, new Focus.OnFilter(filter));
    }
}
