package dev.memwarden.app.desktop.settings;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.Ui;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.operations.ApprovalsSection;
import dev.memwarden.app.desktop.operations.BackupsSection;
import dev.memwarden.app.desktop.operations.IntegritySection;
import dev.memwarden.app.desktop.operations.KeysSection;
import dev.memwarden.app.desktop.privacy.PrivacySection;
import dev.memwarden.app.desktop.privacy.RetentionSection;
import dev.memwarden.app.desktop.sources.ConnectionSettings;
import dev.memwarden.app.desktop.trust.PolicySettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Settings, a tab for each area. A section is a {@link Page} without a title bar, built when it is first shown. */
public final class SettingsPage implements Page {
    private final PageContext context;
    private final TabPane tabs = Ui.tabs("Settings sections");
    private final Map<Tab, Function<PageContext, Page>> builders = new HashMap<>();
    private final Map<Tab, Page> sections = new HashMap<>();
    private final Node view = Ui.page(PageId.SETTINGS, tabs);

    public SettingsPage(PageContext context) {
        this.context = context;
        add("General", GeneralSection::new);
        add("Policy and detectors", PolicySettings::new);
        add("Privacy", PrivacySection::new);
        add("Retention", RetentionSection::new);
        add("Connections", ConnectionSettings::new);
        add(ApprovalsSection.TITLE, ApprovalsSection::new);
        add(KeysSection.TITLE, KeysSection::new);
        add(BackupsSection.TITLE, BackupsSection::new);
        add(IntegritySection.TITLE, IntegritySection::new);
        tabs.getSelectionModel().selectedItemProperty().addListener((property, before, now) -> refresh());
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        Tab tab = tabs.getSelectionModel().getSelectedItem();
        Page section = sections.computeIfAbsent(
                tab, unused -> Objects.requireNonNull(builders.get(tab)).apply(context));
        tab.setContent(section.view());
        section.refresh();
    }

    @Override
    public void show(Focus focus) {
        if (focus instanceof Focus.OnSection section) {
            Ui.selectTab(tabs, section.title());
        }
    }

    private void add(String title, Function<PageContext, Page> builder) {
        Tab tab = new Tab(title);
        builders.put(tab, builder);
        tabs.getTabs().add(tab);
    }
}
