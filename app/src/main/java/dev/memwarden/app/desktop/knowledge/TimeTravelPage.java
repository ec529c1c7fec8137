package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.desktop.knowledge.KnowledgeModel.Change;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.text.DateRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** What the agent knew about a user at the end of a day, and what changed between two days. */
public final class TimeTravelPage implements Page {
    private static final int DEFAULT_MONTHS = 6;

    private final PageContext context;
    private final KnowledgeModel model;
    private final UserChoice user;
    private final FactsTab known;
    private final DataTable<Change> changes;
    private final HeldTable held;
    private final DatePicker day = Inputs.date("Date");
    private final DatePicker from = Inputs.date("From");
    private final DatePicker to = Inputs.date("To");
    private final TabPane tabs;
    private final Node view;

    public TimeTravelPage(PageContext context, KnowledgeModel model) {
        this.context = context;
        this.model = model;
        user = new UserChoice(context, model, this::load);
        known = new FactsTab(
                context, model, "Facts known on the date", "Nothing had been said by the end of that day.");
        held = new HeldTable(context, model);
        FactPane detail = new FactPane(context, model, "Select a change to see where it came from.");
        changes = new DataTable<Change>(context, "Changes between the dates")
                .column("Change", 125, Change::kind)
                .column("Before", 250, Change::before)
                .column("After", 250, Change::after)
                .whenEmpty(Material2OutlinedAL.HISTORY, "No changes", "The agent knew the same facts on both days.")
                .onSelect(selected -> selected.map(Change::shown).ifPresentOrElse(detail::show, detail::clear));
        LocalDate today = LocalDate.ofInstant(context.clock().instant(), ZoneOffset.UTC);
        day.setValue(today);
        from.setValue(today.minusMonths(DEFAULT_MONTHS));
        to.setValue(today);
        List.of(day, from, to).forEach(picker -> picker.valueProperty().addListener((property, before, now) -> load()));
        Node dayBar = Ui.filterBar(
                Ui.label("Known by the end of"),
                day,
                Ui.button("A month earlier", () -> step(-1)),
                Ui.button("A month later", () -> step(1)));
        Node rangeBar = Ui.filterBar(Ui.label("Between"), from, Ui.label("and"), to);
        tabs = Ui.tabs(
                "Time travel views",
                new Tab(
                        "On a date",
                        new BorderPane(
                                Ui.tabs(
                                        "What was known",
                                        new Tab("Facts", known.view()),
                                        new Tab("All memory", held.view())),
                                dayBar,
                                null,
                                null,
                                null)),
                new Tab(
                        "Between two dates",
                        new BorderPane(Ui.split(changes, detail.view(), 0.68), rangeBar, null, null, null)));
        view = Ui.page(PageId.TIME_TRAVEL, tabs, user.box());
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        user.refresh();
    }

    @Override
    public void show(Focus focus) {
        user.show(focus);
        if (focus instanceof Focus.OnSection section) {
            Ui.selectTab(tabs, section.title());
        }
    }

    private void load() {
        Scope scope = user.scope();
        Instant date = endOf(day);
        List<Instant> range = Stream.of(endOf(from), endOf(to)).sorted().toList();
        known.load(() -> model.knownOn(scope, date));
        held.load(scope, date);
        changes.load(() -> model.changes(scope, range.get(0), range.get(1)));
    }

    private void step(int months) {
        day.setValue(LocalDate.ofInstant(endOf(day), ZoneOffset.UTC).plusMonths(months));
    }

    /** An empty field stands for now. */
    private Instant endOf(DatePicker picker) {
        LocalDate value = picker.getValue();
        return value == null
                ? context.clock().instant()
                : DateRange.day(value).to().minusMillis(1);
    }
}
