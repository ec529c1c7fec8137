package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.kit.page.Loader;
import dev.memwarden.app.desktop.kit.page.MemoryText;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.messages.PolicyWords;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.knowledge.Community;
import dev.memwarden.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;

/** What the engine has worked out about one user: the graph, profile, facts and communities, and what has gone cold. */
public final class KnowledgePage implements Page {
    private static final int MAX_COMMUNITIES = 50;

    private final PageContext context;
    private final KnowledgeModel model;
    private final UserChoice user;
    private final Map<Tab, Consumer<Scope>> loaders = new LinkedHashMap<>();
    private final VBox communities = Ui.padded();
    private final Loader communityLoader;
    private final TabPane tabs;
    private final Node view;

    public KnowledgePage(PageContext context, KnowledgeModel model) {
        this.context = context;
        this.model = model;
        communityLoader = new Loader(context);
        user = new UserChoice(context, model, this::loadTab);
        GraphTab graph = new GraphTab(context, model);
        FactsTab profile = new FactsTab(context, model, "Profile", "Nothing lasting is known about this user yet.");
        FactsTab facts =
                new FactsTab(context, model, "Facts", "No facts have been read from this user's conversations yet.");
        BlockedTab blocked = new BlockedTab(context, model);
        EndedTab ended = new EndedTab(context, model);
        HeatTab heat = new HeatTab(context, model);
        loaders.put(new Tab("Graph", graph.view()), graph::load);
        loaders.put(new Tab("Profile", profile.view()), scope -> profile.load(() -> model.profileOf(scope)));
        loaders.put(new Tab("All facts", facts.view()), scope -> facts.load(() -> model.history(scope)));
        loaders.put(new Tab("Communities", Ui.scrolling(communities)), this::loadCommunities);
        loaders.put(new Tab("Ended", ended.view()), scope -> ended.load());
        loaders.put(new Tab("Blocked changes", blocked.view()), scope -> blocked.load());
        loaders.put(new Tab("Heat and archive", heat.view()), heat::load);
        tabs = Ui.tabs("Knowledge views", loaders.keySet().toArray(Tab[]::new));
        tabs.getSelectionModel().selectedItemProperty().addListener((property, before, now) -> loadTab());
        view = Ui.page(
                PageId.KNOWLEDGE,
                tabs,
                user.box(),
                context.forOfficer(Ui.primary("Consolidate now", this::consolidate)));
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

    private void loadTab() {
        Objects.requireNonNull(loaders.get(tabs.getSelectionModel().getSelectedItem()))
                .accept(user.scope());
    }

    private void loadCommunities(Scope scope) {
        communityLoader.load(() -> model.communities(scope), found -> {
            communities
                    .getChildren()
                    .setAll(
                            Ui.muted(
                                    found.isEmpty()
                                            ? "There are no facts to group yet."
                                            : "Groups of people and things that have more to do with each other than with the rest."));
            found.stream().limit(MAX_COMMUNITIES).map(this::card).forEach(communities.getChildren()::add);
        });
    }

    private Node card(Community community) {
        List<String> ids =
                community.triples().stream().map(triple -> triple.fact().id()).toList();
        return Ui.card(
                context.line(community.members().get(0).name(), 60) + " and "
                        + Texts.count(community.members().size() - 1L, "other", "others"),
                MemoryText.of(context, community.summary()),
                Ui.link(
                        "Show " + Texts.count(ids.size(), "fact", "facts"),
                        () -> context.showMemories("One community's facts", ids)));
    }

    private void consolidate() {
        context.run("Consolidating", model::consolidate, done -> context.toast(PolicyWords.consolidated(done)));
    }
}
