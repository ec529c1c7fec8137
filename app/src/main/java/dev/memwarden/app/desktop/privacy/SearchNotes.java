package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.dialog.Modal;
import dev.memwarden.app.desktop.kit.page.MemoryText;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.messages.PrivacyWords;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.search.Learned;
import dev.memwarden.engine.privacy.search.OtherPerson;
import dev.memwarden.engine.privacy.search.SearchResult;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** What a search learned, who else has the name, and the way to add a memory that it missed. */
final class SearchNotes {
    private static final int MOST_SUGGESTED = 4;

    private final PageContext context;
    private final PrivacyModel model;
    private final Consumer<Subject> search;
    private final Consumer<Review> onChange;
    private final VBox view = Ui.column();

    SearchNotes(PageContext context, PrivacyModel model, Consumer<Subject> search, Consumer<Review> onChange) {
        this.context = context;
        this.model = model;
        this.search = search;
        this.onChange = onChange;
    }

    Node view() {
        return view;
    }

    void show(@Nullable Review review) {
        Ui.show(view, review != null);
        view.getChildren().clear();
        if (review == null) {
            return;
        }
        SearchResult preview = review.preview();
        FlowPane row = Ui.flow();
        if (!preview.learned().isEmpty()) {
            row.getChildren()
                    .add(Ui.button("What was learned (" + preview.learned().size() + ")…", () -> listLearned(preview)));
        }
        List<OtherPerson> people = preview.otherPeople();
        if (!people.isEmpty()) {
            row.getChildren().add(Ui.button("Other people (" + people.size() + ")…", () -> listPeople(review, people)));
        }
        row.getChildren().add(context.forOfficer(Ui.button("Add a memory…", () -> addByHand(review))));
        if (!preview.suggestions().isEmpty()) {
            row.getChildren().add(Ui.muted("If it is theirs:"));
        }
        preview.suggestions().stream()
                .limit(MOST_SUGGESTED)
                .forEach(found -> row.getChildren()
                        .add(Ui.link(
                                "Add "
                                        + context.line(
                                                found.term() == Subject.Term.OTHER
                                                        ? Lead.given(found.value())
                                                                .value()
                                                        : found.value(),
                                                30),
                                () -> search.accept(preview.subject().with(found.term(), found.value())))));
        view.getChildren().add(row);
        if (preview.unlisted() > 0) {
            view.getChildren()
                    .add(Ui.paragraph(PrivacyWords.unlisted(preview)
                            + " To list them, enter that part under Other identifiers as nickname=NAME."));
        }
    }

    private void listLearned(SearchResult preview) {
        DataTable<Learned> table = new DataTable<Learned>(context, "What was learned")
                .column("Kind", 160, one -> PrivacyWords.kind(one.lead()))
                .personColumn("Value", 190, one -> one.lead().value())
                .column("Found", 100, PrivacyWords::followed)
                .column("Learned from", 370, Learned::excerpt)
                .rowsHigh(6);
        MemoryText evidence = new MemoryText(context);
        table.onSelect(one -> evidence.show(one.map(Learned::excerpt).orElse(""), List.of()));
        table.setRows(preview.learned());
        table.select(any -> true);
        context.modal("What the search learned")
                .width(900)
                .text(
                        "These come from the person's own words and from memories that name them. Whatever holds one is a possible match, for you to decide.")
                .add(table, evidence)
                .show();
    }

    private void listPeople(Review review, List<OtherPerson> people) {
        DataTable<OtherPerson> table = new DataTable<OtherPerson>(context, "Other people")
                .personColumn("Name", 180, OtherPerson::name)
                .column("Who", 210, PrivacyWords::who)
                .column("Matches", 80, person -> person.matches().size())
                .column("Decision", 115, person -> review.fate(person.matches().get(0)))
                .column(
                        "First match",
                        240,
                        person -> person.matches().get(0).memory().text())
                .multiSelect()
                .rowsHigh(6);
        table.setRows(people);
        table.select(person ->
                !review.decisions().containsKey(person.matches().get(0).memory().id()));
        Modal modal = context.modal("People with the same or a like name");
        Consumer<Decision> decide = decision -> onChange.accept(review.deciding(
                table.selection().stream()
                        .flatMap(person -> person.matches().stream())
                        .toList(),
                decision));
        Button same = context.forOfficer(Ui.button("It is the person", () -> {
            decide.accept(Decision.THEIRS);
            modal.close();
        }));
        Ui.show(same, review.isForErasure());
        modal.width(900)
                .text("One decision covers all the matches of each person whom you select.")
                .add(table)
                .check(
                        table,
                        () -> context.canChange() && !table.selection().isEmpty(),
                        "An officer must select a person.")
                .button(same)
                .confirm("It is someone else", () -> decide.accept(Decision.someoneElses("It is about someone else")));
    }

    private void addByHand(Review review) {
        DataTable<Memory> table = new DataTable<Memory>(context, "Memories to add")
                .personColumn("Account", 120, memory -> memory.scope().user())
                .column("Memory", 640, Memory::text)
                .multiSelect()
                .whenEmpty(
                        Material2OutlinedMZ.SEARCH,
                        "No memories",
                        "Type words that the memory holds, or its id, and press Enter.")
                .rowsHigh(6);
        TextField words = Inputs.text("Words or id");
        words.setOnAction(event -> {
            String typed = words.getText();
            table.load(() -> model.memoriesWith(typed, review.preview().subject()));
            event.consume();
        });
        context.modal("Add a memory by hand")
                .width(840)
                .text("For a memory that you know to be about the person, though the search could not tell.")
                .field(words)
                .add(table)
                .check(table, () -> !table.selection().isEmpty(), "Select a memory.")
                .confirm("Add to the matches", () -> onChange.accept(review.adding(table.selection())));
    }
}
