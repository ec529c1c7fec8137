package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.PlainCommand;
import dev.memwarden.app.cli.Terminal;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.Discovery;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "discover",
        description = "Find the agent memory on this computer. Changes nothing, and needs no vault.")
final class DiscoverCommand extends PlainCommand {

    private static final int UNREADABLE_SHOWN = 10;

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "A folder, such as a mounted disk. Default: your home.")
    private @Nullable Path folder;

    /** Also says which folders were closed to it. */
    static List<Discovery.Store> find(@Nullable Path folder, Terminal terminal, Output out) {
        Discovery found = Vault.discover(
                folder == null
                        ? Discovery.Area.home(terminal.folders().home(), terminal.environment())
                        : Discovery.Area.under(folder),
                out.progress());
        if (!found.unreadable().isEmpty()) {
            out.note("Warning: " + Messages.unreadable(found));
            found.unreadable().stream().limit(UNREADABLE_SHOWN).forEach(closed -> out.note("  " + closed));
        }
        return found.stores();
    }

    @Override
    protected int run() {
        List<Discovery.Store> stores = find(folder, terminal(), out());
        stores.forEach(store -> out().json(Json.object()
                .put("path", store.path().toString())
                .put("program", store.program())
                .put("size", store.bytes())
                .put("files", store.files())
                .put("oldest", store.oldest().toString())
                .put("newest", store.newest().toString())
                .put("erasable", store.erasable())
                .put("whyNotErasable", store.whyNotErasable())));
        out().table(
                        List.of("PROGRAM", "SIZE", "FILES", "OLDEST", "NEWEST", "CAN ERASE", "PATH"),
                        stores,
                        store -> List.of(
                                store.program(),
                                Messages.size(store.bytes()),
                                store.files(),
                                store.oldest(),
                                store.newest(),
                                store.erasable() ? "yes" : "no",
                                store.path()));
        out().line(
                        stores.isEmpty()
                                ? "No agent memory was found in the known places. \"memwarden audit PATH\" reads any other."
                                : Texts.count(stores.size(), "store", "stores") + ". \"memwarden audit --discover"
                                        + (folder == null ? "" : " " + folder) + "\" audits what was found.");
        return ExitStatus.DONE;
    }
}
