package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.Badge;
import dev.memwarden.app.desktop.kit.Facts;
import dev.memwarden.app.desktop.kit.Inputs;
import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.kit.table.DataTable;
import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** The register of requests, with each one's deadline and next steps. */
final class RequestsTab implements Page {
    private final PageContext context;
    private final PrivacyModel model;
    private final Consumer<Request> work;
    private final Consumer<String> showCertificate;
    private final DataTable<Requests.Standing> table;
    private final BorderPane detail = new BorderPane();
    private final TextField lookUp = Inputs.search("Name, e-mail, phone or user id", this::refresh);
    private final Loader loader;
    private final Node view;
    private String wanted = "";

    RequestsTab(PageContext context, PrivacyModel model, Consumer<Request> work, Consumer<String> showCertificate) {
        this.context = context;
        this.model = model;
        this.work = work;
        this.showCertificate = showCertificate;
        loader = new Loader(context);
        table = new DataTable<Requests.Standing>(context, "Requests")
                .column("Reference", 105, one -> one.request().intake().reference())
                .column("Right", 100, one -> one.request().intake().right())
                .personColumn("Person", 200, one -> person(one.request()))
                .column("Due", 100, one -> one.deadline().due().toString())
                .column("State", 165, RequestsTab::state)
                .keyedBy(one -> one.request().id())
                .whenEmpty(
                        Material2OutlinedAL.INBOX,
                        "No requests",
                        "Enter one with New request, or load a spreadsheet's CSV.")
                .onSelect(this::describe);
        describe(Optional.empty());
        lookUp.setPrefColumnCount(24);
        Node bar = Ui.filterBar(lookUp, Ui.button("Article 30 record…", () -> RequestDialogs.record(context, model)));
        view = new BorderPane(Ui.split(table, detail, 0.66), bar, null, null, null);
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        String typed = lookUp.getText().strip();
        loader.load(
                () -> model.requests(typed),
                rows -> {
                    table.setRows(rows);
                    if (table.select(one -> one.request().id().equals(wanted))) {
                        wanted = "";
                    }
                    describe(table.selected());
                },
                table::showFailure);
    }

    void select(Request request) {
        wanted = request.id();
        lookUp.clear();
        refresh();
    }

    private void describe(Optional<Requests.Standing> selected) {
        detail.setCenter(selected.<Node>map(one -> Ui.scroll(
                        Ui.heading(Texts.line(one.request().intake().reference(), 30)), steps(one), facts(one)))
                .orElseGet(() -> Ui.padded(Ui.muted("Select a request to see its deadline and to answer it."))));
    }

    private Facts facts(Requests.Standing standing) {
        Request request = standing.request();
        Law.Deadline deadline = standing.deadline();
        Facts facts = new Facts()
                .with("Law", request.intake().law().name())
                .with("Received", request.intake().received().toString())
                .with(
                        "Due",
                        deadline.due()
                                + (deadline.due().equals(deadline.plain()) ? "" : ", moved from " + deadline.plain()))
                .with(
                        "Ground",
                        request.intake().ground().isEmpty()
                                ? "Not recorded"
                                : context.line(request.intake().ground(), 200));
        Request.IdentityCheck identity = request.identity();
        facts.with(
                "Identity",
                identity == null
                        ? "Not checked"
                        : context.line(
                                identity.method() + " (" + identity.checker() + ", " + identity.on() + ")", 200));
        Optional.ofNullable(standing.acknowledgeBy()).ifPresent(day -> facts.with("Acknowledge by", day.toString()));
        Optional.ofNullable(request.extension()).ifPresent(why -> facts.with("Extended", context.line(why, 200)));
        Optional.ofNullable(request.closing())
                .ifPresent(closing -> facts.with("Closed", closing.on() + ": " + context.line(closing.note(), 200)));
        return facts;
    }

    private Node steps(Requests.Standing standing) {
        Request request = standing.request();
        FlowPane steps = Ui.flow();
        boolean erasure = request.intake().right() == Right.ERASURE;
        if (request.open()) {
            add(
                    steps,
                    request.identity() == null,
                    context.forOfficer(
                            Ui.button("Check identity…", () -> RequestDialogs.identify(context, model, request))));
            add(
                    steps,
                    !request.intake().subject().all().isEmpty() || standing.outcome() != null,
                    Ui.primary("Find the person", () -> work.accept(request)));
            add(
                    steps,
                    request.extension() == null,
                    context.forOfficer(Ui.button("Extend…", () -> RequestDialogs.extend(context, model, request))));
            add(
                    steps,
                    true,
                    context.forOfficer(Ui.button("Refuse…", () -> RequestDialogs.refuse(context, model, request))));
            add(
                    steps,
                    !erasure || request.intake().subject().all().isEmpty(),
                    context.forOfficer(Ui.button("Complete…", () -> RequestDialogs.complete(context, model, request))));
        }
        add(
                steps,
                standing.outcome() != null,
                Ui.button("Show the certificate", () -> showCertificate.accept(request.id())));
        add(steps, true, Ui.button("Write a letter…", () -> RequestDialogs.letter(context, model, request)));
        return steps;
    }

    private static void add(FlowPane steps, boolean applies, Button step) {
        if (applies) {
            steps.getChildren().add(step);
        }
    }

    private static String person(Request request) {
        return request.intake().subject().all().stream().findFirst().orElse("(erased)");
    }

    private static Badge state(Requests.Standing standing) {
        if (standing.overdue()) {
            return new Badge(Tone.DANGER, "Overdue by " + Texts.count(-standing.daysLeft(), "day", "days"));
        }
        if (standing.outcome() == Certificate.Outcome.PARTLY_ERASED
                && standing.request().approval() == null) {
            return new Badge(Tone.WARNING, "Partly erased");
        }
        Request.State state = standing.request().state();
        Tone calm = state == Request.State.COMPLETED
                ? Tone.SUCCESS
                : state == Request.State.REFUSED ? Tone.NEUTRAL : Tone.ACCENT;
        return new Badge(standing.urgent() ? Tone.WARNING : calm, Words.of(state));
    }
}
