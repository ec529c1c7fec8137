package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.desktop.Desktop;
import dev.memwarden.app.sample.SampleVault;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Open the desktop app on a sample vault of invented data.")
final class DemoCommand extends BaseCommand {
    @Option(names = "--keep", paramLabel = "DIR", description = "Build the sample in this new folder, and keep it.")
    private @Nullable Path keep;

    @Option(names = "--terminal", description = "Take the tour in the terminal, even with a display.")
    private boolean inTerminal;

    @Override
    protected int run() throws IOException {
        refuse("The demo makes a vault of its own", "--vault", "--key-file");
        if (keep != null) {
            int status = show(keep);
            out().note("The sample is in " + keep + ". Its passphrase is \"" + SampleVault.PASSPHRASE + "\".");
            return status;
        }
        Path scratch = Files.createTempDirectory("memwarden-demo");
        try {
            return show(scratch.resolve("Sample vault"));
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    private int show(Path folder) {
        boolean window = !inTerminal && Desktop.hasDisplay();
        if (!window && !inTerminal) {
            out().note("There is no display, so the tour runs in the terminal.");
        }
        out().note("Building a sample vault. Everyone and everything in it is invented.");
        VaultOptions options = options().withBackground(window);
        try (Vault sample = SampleVault.create(folder, options, out().progress())) {
            if (window) {
                Desktop.launchSample(sample, SampleVault.PASSPHRASE, options);
                return ExitStatus.DONE;
            }
        }
        return new TerminalTour(terminal(), out(), folder).run(root());
    }
}
