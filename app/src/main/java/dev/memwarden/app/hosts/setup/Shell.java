package dev.memwarden.app.hosts.setup;

import java.util.List;
import java.util.stream.Collectors;

/** What a host hands a hook's command to. */
enum Shell {
    POSIX,
    POWERSHELL,
    /** The host starts the program itself, with a list of arguments. */
    NONE;

    String line(List<String> words) {
        return words.stream().map(this::quoted).collect(Collectors.joining(" ", this == POWERSHELL ? "& " : "", ""));
    }

    String quoted(String word) {
        if (word.matches("[\\w./:@-]+")) {
            return word;
        }
        // PowerShell takes curly quotes for straight ones.
        return "'" + (this == POWERSHELL ? word.replaceAll("['‘’‚‛]", "$0$0") : word.replace("'", "'\\''")) + "'";
    }
}
