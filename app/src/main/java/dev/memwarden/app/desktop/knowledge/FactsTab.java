package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.engine.knowledge.Triple;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** A table of triples beside the selected one's sources. */
final class FactsTab {
    private final DataTable<Triple> table;
    private final Node view;

    FactsTab(PageContext context, KnowledgeModel model, String name, String whenEmpty) {
        FactPane detail = new FactPane(context, model, "Select a fact to see where it came from.");
        table = new DataTable<Triple>(context, name)
                .personColumn("Who or what", 130, triple -> triple.subject().name())
                .column("Relation", 130, Triple::label)
                .column("Value", 200, triple -> triple.object().name())
                .column("From", 105, triple -> FactPane.day(triple.validFrom()))
                .column("Until", 105, triple -> FactPane.day(triple.validTo()))
                .keyedBy(triple -> triple.fact().id() + triple.validFrom())
                .whenEmpty(Material2OutlinedAL.DEVICE_HUB, "No facts", whenEmpty)
                .onSelect(selected -> selected.ifPresentOrElse(detail::show, detail::clear));
        view = Ui.split(table, detail.view(), 0.68);
    }

    Node view() {
        return view;
    }

    /** Reads off the UI thread. */
    void load(Supplier<List<Triple>> read) {
        table.load(read);
    }
}
