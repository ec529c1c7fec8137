package dev.memwarden.engine.personal.pii;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials: here those with a shape of their own, then those that a command, a name or a sentence gives away. */
final class Credentials {
    /** In JSON, a word that starts a line follows the letter of an escape. */
    static final String AFTER_ESCAPE = "(?<=\\\\[nrt])";

    static final String WORD_START = "(?:(?<![\\w-])|" + AFTER_ESCAPE + ")";

    private static final Pattern KEY_START = Pattern.compile("-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----");
    private static final Pattern KEY_BODY =
            Pattern.compile("[A-Za-z0-9+/=\\s\\\\:,.]*+(?:-{1,4}+[A-Za-z0-9+/=\\s\\\\:,.]++){0,8}+"
                    + "(?:-----END [A-Z ]{0,40}-----)?");
    private static final Pattern TOKEN = Pattern.compile(WORD_START + "(?:"
            + "(?:AKIA|ASIA)[A-Z0-9]{16}\\b|gh[pousr]_[A-Za-z0-9]{30,}+|github_pat_\\w{22,}+|gl(?:pat|rt|dt)-[\\w-]{20,}+"
            + "|sk-[\\w-]{20,}+|[sr]k_(?:live|test)_\\w{16,}+|whsec_\\w{20,}+|(?:xox[abceprs]|xapp)-[\\w-]{10,}+"
            + "|AIza[\\w-]{35}|ya29\\.[\\w-]{20,}+|pypi-[\\w-]{40,}+|AGE-SECRET-KEY-1\\w{50,}+|ATATT[\\w=-]{40,}+"
            + "|(?:hf|npm|gsk|r8|ntn|sbp|glsa|shp(?:at|ss|ca)|do[por]_v1|lin_api|secret)_[A-Za-z0-9]{30}\\w*+"
            + "|(?:dckr_pat_|figd_|GOCSPX-|sq0(?:atp|csp)-|PMAK-|tskey-|nvapi-|hv[sb]\\.)[\\w-]{22,}+"
            + "|(?:pplx|xai|tvly)-[A-Za-z0-9]{30,}+|(?:key-|SK|dapi)[0-9a-f]{32}\\b"
            + "|[MNO][A-Za-z0-9]{22,27}+\\.[\\w-]{6}\\.[\\w-]{27,}+"
            + "|SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+|eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)");

    /** Telegram's, which in an address follows the letters "bot". */
    private static final Pattern BOT_TOKEN = Pattern.compile("(?<!\\d)\\d{8,12}+(?::|%3A)[\\w-]{34,36}+(?![\\w-])");

    private static final Pattern WEBHOOK = Pattern.compile("(?:hooks\\.slack\\.com/(?:services|workflows|triggers)"
            + "|discord(?:app)?\\.com/api(?:/v\\d++)?/webhooks|office(?:365)?\\.com/webhook(?:b2)?"
            + "|hooks\\.zapier\\.com/hooks/catch|ifttt\\.com/trigger/[\\w/-]{1,80}/key)/([\\w@/-]{12,}+)");
    private static final Pattern OTHER_WEBHOOK =
            Pattern.compile("/(?:web)?hooks?/([A-Za-z0-9-]{24,}+)(?![\\w/]|\\.\\w)");
    private static final Pattern IN_URL =
            Pattern.compile("://[^\\s:/\"'\\\\]{0,100}+:([^\\s/\"\\\\]{3,200})@(?=[\\w\\[$<{])");
    private static final Pattern AS_USER = Pattern.compile("://([\\w-]{24,200}+)@");
    private static final Pattern IN_QUERY =
            Pattern.compile("(?i)[?&](?:key|code|auth|sig|(?:x-amz-|x-goog-)?signature)=([\\w%.~+/=-]{16,}+)");
    private static final Pattern IN_DSN = Pattern.compile("\\w:([^\\s:@/\"']{3,100}+)@(?:tcp|unix)\\(");
    private static final Pattern HEADER = Pattern.compile(WORD_START
            + "(?:[Bb]earer|Basic|[Aa]uthorization\\\\?[\"']?: ?\\\\?[\"']?(?:\\w{3,10}+(?= ))?) ([\\w.~+/=-]{16,}+)");
    private static final Pattern COOKIE =
            Pattern.compile("(?i)(?:session(?:_?id)?|sessid|connect\\.sid)(?<=[ ;\"']\\S{7,12})=([\\w%.+/=-]{20,}+)");

    private Credentials() {}

    static void find(Spans spans) {
        String text = spans.text();
        if (text.contains("-----BEGIN")) {
            findPrivateKeys(spans);
        }
        spans.addAll(TOKEN, PiiType.CREDENTIAL, SecretValues::looksRandom);
        spans.addAll(BOT_TOKEN, PiiType.CREDENTIAL, token -> token.chars().anyMatch(Character::isUpperCase));
        if (text.contains("/")) {
            spans.addAll(WEBHOOK, PiiType.CREDENTIAL, path -> !path.contains("XXXX") && SecretValues.isGenerated(path));
            spans.addAll(
                    OTHER_WEBHOOK,
                    PiiType.CREDENTIAL,
                    path -> path.chars().filter(Character::isDigit).count() > 2);
            spans.addAll(IN_URL, PiiType.CREDENTIAL, value -> !SecretValues.isPlaceholder(value));
            spans.addAll(AS_USER, PiiType.CREDENTIAL, SecretValues::isGenerated);
            spans.addAll(IN_QUERY, PiiType.CREDENTIAL, SecretValues::isGenerated);
            spans.addAll(IN_DSN, PiiType.CREDENTIAL, value -> !SecretValues.isPlaceholder(value));
        }
        spans.addAll(
                HEADER, PiiType.CREDENTIAL, value -> SecretValues.looksRandom(value) && !SecretValues.isName(value));
        if (text.contains("ookie")) {
            spans.addAll(COOKIE, PiiType.CREDENTIAL, SecretValues::isGenerated);
        }
        CommandSecrets.find(spans);
        AssignedSecrets.find(spans);
        SpokenSecrets.find(spans);
    }

    private static void findPrivateKeys(Spans spans) {
        Matcher start = KEY_START.matcher(spans.text());
        Matcher body = KEY_BODY.matcher(spans.text());
        while (start.find()) {
            if (body.region(start.end(), spans.text().length()).lookingAt()) {
                spans.add(start.start(), body.end(), PiiType.CREDENTIAL);
            }
        }
    }
}
