package dev.memwarden.app.cli;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command shares: its output, and the refusal of options that it would ignore. It takes no vault. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpAutoWidth = false, usageHelpWidth = 100)
public abstract class PlainCommand implements Callable<Integer> {
    private static final Set<String> COMMON = Set.of("--vault", "--key-file", "--config", "--json");

    @Option(names = "--json", description = "Print JSON, for scripts.")
    private boolean json;

    @SuppressWarnings("UnusedVariable") // Picocli acts on it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    @Spec
    private @Nullable CommandSpec spec;

    private @Nullable Output output;

    /** Returns an {@link ExitStatus}. A {@link VaultException} is printed, and gives the status for its reason. */
    protected abstract int run() throws IOException;

    @Override
    public final Integer call() {
        try {
            return run();
        } catch (IOException e) {
            throw VaultException.badInput("Could not use a file: " + PrivateFiles.describe(e) + ".");
        } finally {
            out().finish();
        }
    }

    protected final Terminal terminal() {
        return root().surroundings();
    }

    protected final RootCommand root() {
        return (RootCommand) spec().root().userObject();
    }

    protected final Output out() {
        if (output == null) {
            output = new Output(terminal(), json);
        }
        return output;
    }

    /** To throw for wrong usage that the parser cannot see. */
    protected final ParameterException wrongUsage(String message) {
        return new ParameterException(spec().commandLine(), message);
    }

    /** It is wrong usage to give any of these options, for a reason that is written as a sentence with no full stop. */
    protected final void refuse(String why, String... options) {
        refuseIf(why, List.of(options)::contains);
    }

    /** As {@link #refuse}, for every option but these and the common ones. */
    protected final void refuseAllBut(String why, String... options) {
        refuseIf(why, option -> !COMMON.contains(option) && !List.of(options).contains(option));
    }

    private void refuseIf(String why, Predicate<String> ignored) {
        for (OptionSpec option : spec().commandLine().getParseResult().matchedOptions()) {
            if (ignored.test(option.longestName())) {
                throw wrongUsage(why + ", so " + option.longestName() + " would be ignored. Leave it out.");
            }
        }
    }

    private CommandSpec spec() {
        return Objects.requireNonNull(spec);
    }
}
