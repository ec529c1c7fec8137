package dev.memwarden.app.desktop.kit;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The pages, in the sidebar's order. */
public enum PageId {
    OVERVIEW("", "Overview", Material2OutlinedAL.DASHBOARD),
    MEMORIES("Explore", "Memories", Material2OutlinedMZ.TABLE_ROWS),
    MAP("Explore", "Map", Material2OutlinedMZ.SCATTER_PLOT),
    KNOWLEDGE("Explore", "Knowledge", Material2OutlinedAL.DEVICE_HUB),
    TIME_TRAVEL("Explore", "Time travel", Material2OutlinedAL.HISTORY),
    WORKING("Explore", "Working memory", Material2OutlinedAL.ACCOUNT_TREE),
    RECALL_LAB("Explore", "Recall lab", Material2OutlinedMZ.SCIENCE),
    THREATS("Govern", "Threats", Material2OutlinedMZ.REPORT_PROBLEM),
    TRUST("Govern", "Trust", Material2OutlinedMZ.VERIFIED_USER),
    PRIVACY("Govern", "Privacy", Material2OutlinedMZ.PRIVACY_TIP),
    AUDIT_LOG("Govern", "Audit log", Material2OutlinedMZ.RECEIPT_LONG),
    SOURCES("Operate", "Sources", Material2OutlinedMZ.MOVE_TO_INBOX),
    HOSTS("Operate", "Hosts", Material2OutlinedAL.DNS),
    HEALTH("Operate", "Health", Material2OutlinedMZ.TIMELINE),
    SETTINGS("Operate", "Settings", Material2OutlinedMZ.SETTINGS);

    private final String group;
    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Icons are enum constants behind an interface.
    private final Ikon icon;

    PageId(String group, String title, Ikon icon) {
        this.group = group;
        this.title = title;
        this.icon = icon;
    }

    /** The sidebar's heading above it; empty for none. */
    public String group() {
        return group;
    }

    public String title() {
        return title;
    }

    public Ikon icon() {
        return icon;
    }
}
