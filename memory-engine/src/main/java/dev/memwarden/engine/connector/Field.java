package dev.memwarden.engine.connector;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a column of a table can stand for. */
public enum Field {
    TEXT(
            List.of("content", "text", "memory"),
            "message",
            "body",
            "note",
            "notes",
            "fact",
            "observation",
            "utterance",
            "memorytext",
            "messagetext",
            "pagecontent",
            "document",
            "data",
            "comment",
            "inhalt",
            "nachricht",
            "texte",
            "texto"),
    ID(List.of("id"), "uuid", "memoryid", "messageid", "recordid", "noteid", "sourceid"),
    USER(
            List.of("userid"),
            "user",
            "username",
            "customerid",
            "customer",
            "clientid",
            "ownerid",
            "owner",
            "accountid",
            "benutzer",
            "kunde"),
    AGENT(List.of("agentid"), "agent", "agentname", "botid", "bot", "assistantid"),
    SESSION(List.of("sessionid"), "session", "conversationid", "conversation", "threadid", "thread", "runid", "chatid"),
    APP(List.of("appid"), "app", "application"),
    TENANT(List.of("tenantid"), "tenant", "orgid", "organizationid", "workspaceid"),
    TIME(
            List.of("timestamp"),
            "createdat",
            "created",
            "time",
            "datetime",
            "date",
            "ts",
            "sentat",
            "when",
            "createdon",
            "updatedat",
            "datum",
            "zeit"),
    ROLE(List.of("role"), "authorrole", "messagerole", "rolle"),
    SPEAKER(List.of("name"), "speaker", "author", "sender"),
    ORIGIN(List.of("origin")),
    IMPORTANCE(List.of("importance"));

    private final String plain;
    private final String others;

    Field(List<String> plain, String... others) {
        this.plain = String.join(" ", plain);
        this.others = String.join(" ", others);
    }

    /** Its names in the plain format, simplified. */
    public List<String> plainNames() {
        return List.of(plain.split(" "));
    }

    /** Every name that it commonly has, simplified, the likeliest first. */
    public List<String> names() {
        return List.of((plain + " " + others).split(" "));
    }

    public static Set<String> allNames() {
        return Arrays.stream(values()).flatMap(field -> field.names().stream()).collect(Collectors.toSet());
    }
}
