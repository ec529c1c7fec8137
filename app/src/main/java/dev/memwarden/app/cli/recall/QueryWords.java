package dev.memwarden.app.cli.recall;

import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.regex.Pattern;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Lets a query start with a dash, while a misspelt option is still wrong usage. */
final class QueryWords implements IParameterPreprocessor {
    private static final Pattern LONG_OPTION = Pattern.compile("--[a-z][a-z-]*");

    @Override
    @SuppressWarnings("JdkObsolete") // Picocli's interface.
    public boolean preprocess(Stack<String> reversed, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
        for (String argument : reversed.subList(reversed.lastIndexOf("--") + 1, reversed.size())) {
            String name = argument.split("=", 2)[0];
            if (LONG_OPTION.matcher(name).matches() && command.findOption(name) == null) {
                throw new UnmatchedArgumentException(command.commandLine(), List.of(argument));
            }
        }
        command.parser().unmatchedOptionsArePositionalParams(true).posixClusteredShortOptionsAllowed(false);
        return false;
    }
}
