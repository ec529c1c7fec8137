package dev.memwarden.app.desktop.shell;

import dev.memwarden.app.desktop.auditlog.AuditLogPage;
import dev.memwarden.app.desktop.health.HealthPage;
import dev.memwarden.app.desktop.hosts.HostsPage;
import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.page.Page;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.app.desktop.knowledge.KnowledgePage;
import dev.memwarden.app.desktop.knowledge.TimeTravelPage;
import dev.memwarden.app.desktop.map.MapPage;
import dev.memwarden.app.desktop.memories.MemoriesPage;
import dev.memwarden.app.desktop.overview.OverviewPage;
import dev.memwarden.app.desktop.privacy.PrivacyPage;
import dev.memwarden.app.desktop.recall.RecallLabPage;
import dev.memwarden.app.desktop.settings.SettingsPage;
import dev.memwarden.app.desktop.sources.SourcesPage;
import dev.memwarden.app.desktop.threats.ThreatsPage;
import dev.memwarden.app.desktop.trust.TrustPage;
import dev.memwarden.app.desktop.working.WorkingPage;

/** Builds each page. */
final class Pages {
    private Pages() {}

    static Page create(PageId id, PageContext context) {
        return switch (id) {
            case OVERVIEW -> new OverviewPage(context);
            case MEMORIES -> new MemoriesPage(context);
            case MAP -> new MapPage(context);
            case KNOWLEDGE -> new KnowledgePage(context);
            case TIME_TRAVEL -> new TimeTravelPage(context);
            case WORKING -> new WorkingPage(context);
            case RECALL_LAB -> new RecallLabPage(context);
            case THREATS -> new ThreatsPage(context);
            case TRUST -> new TrustPage(context);
            case PRIVACY -> new PrivacyPage(context);
            case AUDIT_LOG -> new AuditLogPage(context);
            case SOURCES -> new SourcesPage(context);
            case HOSTS -> new HostsPage(context);
            case HEALTH -> new HealthPage(context);
            case SETTINGS -> new SettingsPage(context);
        };
    }
}
