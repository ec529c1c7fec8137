package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.personal.pii.SecretValues.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the credentials that are given to commands and in SQL. A short option means one only to certain programs. */
final class CommandSecrets {
    /** The rest of one command, which may be continued on the next line. */
    private static final String THEN = "(?:[^\\n|;&\\\\]|\\\\++(?:n(?<=\\\\{3}n)|[^n])){0,300}?";

    /** @param cue a piece of text without which the pattern, which ends where the value starts, is not tried */
    private record Form(String cue, Pattern lead) {
        Form(String cue, String lead) {
            this(cue, Pattern.compile(lead));
        }
    }

    private static final List<Form> FORMS = List.of(
            option(
                    " -p",
                    "mysql\\w*+|mariadb[\\w-]*+|7z[az]?|(?:un)?rar",
                    "-p(?!\\s|\\d++:\\d|(?:rint[f0]?|ath|rune|erm)\\b)"),
            option("openssl", "openssl", "-k +"),
            option(
                    " -p",
                    "mongo(?:sh|dump|restore|import|export)?|(?:docker|podman|az|oc|cf|registry) login|cqlsh|cypher-shell",
                    "-p +"),
            new Form("sshpass", "sshpass +-p *"),
            option(" -P", "sqlcmd|bcp|zip|unzip|ipmitool|mosquitto_[ps]ub", "-P *"),
            option("redis-cli", "redis-cli", "-a +"),
            option("ldap", "ldap[a-z]++", "-w +"),
            option("security", "security", "-[pw] +"),
            new Form("htpasswd", "htpasswd +-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} +(?:\\S++ +){1,2}(?=[^\\s>|])"),
            new Form("pass:", "-pass(?:in|out|word)? +pass:"),
            new Form("requirepass", "requirepass +(?=\\S*+(?:$|\\s*[\\n\\\\\"-]))"),
            new Form("machine", Credentials.WORD_START + "machine\\s++\\S++\\s++login\\s++\\S++\\s++password +"),
            new Form(
                    "echo",
                    Credentials.WORD_START
                            + "echo +(?:-n +)?(?=[^|\\n]{3,200}+\\| *+(?:sudo +-S|[^|\\n]{0,200}?--password-stdin))"),
            new Form(
                    "'", "\\b(?:(?i:identified (?:with \\w++ )?by|(?:with|encrypted|login) password)|PASSWORD) +(?=')"),
            new Form(
                    " -",
                    "(?<= )--?(?:[a-z]{1,20}+-){0,3}(?:password|passwd|passphrase|(?:store|key)pass|(?<=--)pass) +(?=[^\\s-])"
                            + "(?!(?:to|is|flag|option|argument|and|or|for|in|on|with|if|as|the|[A-Z_]++)\\b)"));

    private static final Pattern LONG_OPTION = Pattern.compile(
            "(?<= )--(?:[a-z]{1,20}-){0,3}(?:token|secret|apikey|(?:api|access|secret|account)-key) +(?=[^\\s-])");

    /** A password that is joined to its user's name. */
    private static final List<Form> PAIRS = List.of(
            pair("curl", "curl", "(?:-[a-zA-Z]{0,5}[uU] *|--(?:proxy-)?user[ =])", ':'),
            pair("http", "https?(?= )", "(?:-a|--auth)[ =]", ':'),
            pair("lftp", "lftp", "-u +", ','),
            pair("client", "(?:smb|rpc)client", "-U *", '%'),
            new Form("sqlplus", "sqlplus +(?:-\\w++ +)?\\w++/([^\\s@]{3,100}+)"),
            new Form(
                    "chpasswd",
                    "echo +\\\\?[\"']?\\w++:([^\\s\"'\\\\]{3,100}+)\\\\?[\"']? *+\\| *+(?:sudo +)?chpasswd"),
            new Form(
                    "uth",
                    "(?:auth ?= ?|BasicAuth)\\(\\\\?[\"'][^\"'\\n]{1,100}+[\"'], ?\\\\?[\"']([^\"'\\\\\\n]{3,200}+)"));

    /** A key as the user's name, with no password. */
    private static final Pattern KEY_AS_USER = Pattern.compile(" -u +\\\\?[\"']?([\\w-]{16,200}+):(?![^\\s\"'\\\\])");

    private CommandSecrets() {}

    static void find(Spans spans) {
        String text = spans.text();
        for (Form form : PAIRS) {
            if (text.contains(form.cue)) {
                spans.addAll(form.lead, PiiType.CREDENTIAL, CommandSecrets::isLiteral);
            }
        }
        for (Form form : FORMS) {
            if (text.contains(form.cue)) {
                for (Matcher lead = form.lead.matcher(text); lead.find(); ) {
                    SecretValues.at(text, lead.end())
                            .filter(value -> isLiteral(value.text()))
                            .ifPresent(value -> value.addTo(spans));
                }
            }
        }
        if (text.contains(" -")) {
            spans.addAll(KEY_AS_USER, PiiType.CREDENTIAL, SecretValues::isGenerated);
            for (Matcher lead = LONG_OPTION.matcher(text); lead.find(); ) {
                SecretValues.at(text, lead.end())
                        .filter(CommandSecrets::isGenerated)
                        .ifPresent(value -> value.addTo(spans));
            }
        }
    }

    private static boolean isGenerated(Value value) {
        return SecretValues.isGenerated(value.text());
    }

    private static boolean isLiteral(String value) {
        return value.length() >= 3 && !SecretValues.isPlaceholder(value) && !value.matches("(?i)pass(?:word)?");
    }

    private static Form option(String cue, String programs, String option) {
        return new Form(cue, Credentials.WORD_START + "(?:" + programs + ")(?= )" + THEN + " " + option);
    }

    private static Form pair(String cue, String programs, String option, char joint) {
        String user = "\\\\?[\"']?[^\\s\"'" + joint + "]{0,100}+" + joint;
        String password = "\\\\?[\"']?((?<= \\\\?[\"'][^\\s\"']{1,101})[^\"'\\\\\\n]{1,200}+|[^\\s\"'`\\\\]{1,200}+)";
        return new Form(cue, Credentials.WORD_START + "(?:" + programs + ")" + THEN + " " + option + user + password);
    }
}
