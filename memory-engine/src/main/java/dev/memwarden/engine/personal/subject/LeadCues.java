package dev.memwarden.engine.personal.subject;

import java.util.regex.Pattern;

/** The words that announce a person's number, address or other name. The patterns are for folded text. */
final class LeadCues {
    private static final String LINK =
            "(?:[^\\p{L}\\p{N}]++|(?<![a-z])(?:is|was|ist|war|lautet|est|es|e|to|ar|er|on|je|jest|am|il|le|el|em|den|w|a|the|no|nr|num|number|id)(?![a-z])){0,8}+$";

    static final Pattern NUMBER = label(
            "customer|client|member(?:ship)?|patient|employee|staff|personnel|payroll|student|badge|account|policy|passport|licen[cs]e"
                    + "|tax|insurance|security|ssn|nhs|mrn|iban|plate|kunde\\w*|kd|personal\\w*|mitarbeiter\\w*|mitglied\\w*|versicher\\w*|steuer\\w*|ausweis\\w*|konto\\w*"
                    + "|matricul[ae]|matricola|adherent|salarie|nir|cliente|socio|empleado|dni|nie|nif|cpf|rg|curp|rut|contribuinte|fiscale|tessera|bsn|klant\\w*|personeels\\w*"
                    + "|pesel|nip|klienta|pracownika|kund\\w*|personn\\w*|cpr|anst\\w*|asiakas\\w*|henkilo\\w*|hetu|rodne cislo|osobni cislo|zakazni\\w*|taj|cnp|kimlik|musteri|sicil"
                    + "|inn|snils|tabeln\\w+ nomer|pasport|aadhaar|pan|emp|cust|(?:my|her|his) id|社員番号|会員番号|顧客番号|工号|客户编号|身份证号?|사번");

    /** Any word for "number", in which a word for a {@link #THING} has to be looked for. */
    static final Pattern ANY_NUMBER = label(
            "\\w*(?:nummer|numero|numer|number|nr|szam\\w*|numarasi)|no|id|n°|cislo|nomer|kod|codice|codigo|arithmos",
            "(?: [a-z']{1,14}){0,3}");

    static final Pattern NAME_CHANGED = Pattern.compile(
            "marri|wedding|maiden|divorce|used to|former|heirat|hochzeit|fruher|mariage|casad|sposat|slub|trouw|gift|svatb|zamuzh");

    /** The number of a thing, which stays with the company. */
    static final Pattern THING = label(
            "order|invoice|ticket|tracking|shipment|room|flight|version|build|issue|model|sku|item|part|product|case|project|error|code|ref"
                    + "|auftrag\\w*|rechnung\\w*|bestell\\w*|commande|facture|pedido|factura|ordine|fattura|zamowieni\\w*|faktur\\w*|call|session|commit|request|phone|tel\\w*|mobil\\w*|train|bus|page",
            "(?:[ -]?(?:nummer|numero))?");

    static final Pattern HANDLE = label(
            "slack|github|gitlab|twitter|instagram|insta|telegram|discord|skype|signal|mastodon|tiktok|linkedin|reddit|steam|teams"
                    + "|handle|user ?name|login|benutzername|pseudo|identifiant|usuario|nick|gebruikersnaam",
            "(?: (?:name|i'?m|i am|bin ich|as|als|je suis|soy))?");

    static final Pattern BIRTH = Pattern.compile(
            "(?<![a-z])(?:born|birth\\w*|dob|d\\.o\\.b|geb|gebor\\w+|gebu\\w+|geboorte\\w*|nee?|naissance|naci\\w*|nat[oa]|nasc\\w+|ur|urodz\\w+"
                    + "|naroz\\w+|nar|fodd|fodt|fodelse\\w*|synt\\w+|szul\\w+|dogum\\w*|rodil\\w+|rozhden\\w+|narod\\w+|生年月日|出生|生日|생년월일)(?![a-z])(?: in \\w+,?)?(?:\\W++|[a-z]{1,3}+|date|datum){0,7}+$");

    static final Pattern BORN_AFTER = Pattern.compile("(?: in \\w+)? (?:geboren|szulet|dogum|dogdu)|[日일]?(?:に|出)?[生생]");

    static final Pattern ADDRESS = Pattern.compile(
            "(?<![a-z])(?:\\w*ad+res+\\w*|anschrift|liv(?:es?|ing)|resid\\w+|home|moved|wohn\\w+|habite|domicil\\w+|viv[eo]|direccion|abit[ao]|indirizzo"
                    + "|mor[ao]|morada|woon\\w*|mieszka\\w*|bydl\\w+|bor|asu\\w+|osoite|lak\\w+|zhiv\\w+)(?![a-z])[^\\d.!?]{0,36}(?:\\. )?[^\\d.!?]{0,24}$");

    static final Pattern CONTACT = Pattern.compile(
            "(?<![a-z])(?:\\w*mail\\w*|mejl\\w*|ad+res+\\w*|correo|courriel|posta|pochta|priv\\w+|personal|reach|contact|\\w*phone|tel\\w*|mobil\\w*|cell\\w*|handy\\w*"
                    + "|portable|movil|\\w*num[bm]?er\\w*|nomer|whatsapp|komork\\w+|メール|電話|邮箱|电话)(?![a-z])[^\\d@]{0,24}$|^\\W{0,4}$");

    /** Something is sent there, so it is the addressee's. */
    static final Pattern SENT_TO = Pattern.compile("(?<![a-z])(?:to|cc|with|an|a|para|naar|do|till)\\W{1,3}$");

    static final Pattern FORMER_NAME = Pattern.compile(
            "(?<![a-z])(?:nee|born|formerly(?: known as)?|previously(?: known as)?|used to be(?: called)?|aka|also known as"
                    + "|(?:maiden|birth|former|previous|old|married)[ _]?(?:sur|last )?name\\W{0,4}(?:is|was)?|(?:marri\\w+|wedding|divorce),? (?:i|she|he) (?:was|went by)(?: called)?|name (?:was|changed from|from)"
                    + "|geb\\.|geborene?|geburtsname(?: ist| war)?|madchenname(?: ist| war)?|fruher(?: hiess ich)?|ehemals|jeune fille(?: est)?|de solte[i]?ra(?: es| era| e)?|nata|da nubile"
                    + "|meisjesnaam(?: is)?|geboren|z domu|z d\\.|panienskie(?: to)?|rozena|roz\\.|fodd|fodt|o\\.s\\.|szuletett|kizlik soyadi\\w*|urozhd\\w*\\.?|devich\\w+(?: familiya)?|旧姓)\\W{0,4}$");

    static final Pattern UNTIL_MARRIED = Pattern.compile(
            "\\W{0,2} (?:before (?:the|my|her|i|she) (?:got |was )?(?:wedding|marri\\w+|divorce)|(?:is|was) (?:my|her) (?:maiden|birth|former|old) name"
                    + "|vor (?:der|meiner|ihrer) (?:hochzeit|heirat|ehe)|avant (?:le|mon|son) mariage|antes de casar\\w+|prima del matrimonio|przed slubem|voor (?:mijn|haar) (?:huwelijk|trouwen)|pred svatbou|do (?:svadby|zamuzhestva))");

    static final Pattern NICKNAME = Pattern.compile(
            "(?<![a-z])(?:calls? (?:me|her|him)|go(?:es)? by|known as|nick ?name\\W{0,4}(?:is)?|nenn\\w+ (?:mich|sie|ihn)(?: alle| einfach)?|genannt|spitzname(?: ist)?"
                    + "|m'appelle(?:nt)?|appelez-moi|dite?|surnomm\\w+|(?:me|le|la) (?:llaman|dicen)|llamame|(?:mi|lo|la) chiamano|dett[oa]|chamam(?:-me)?(?: de)?|noem\\w* m(?:e|ij)|roepnaam(?: is)?"
                    + "|mowia (?:na mnie|mi)|mow mi|rikaji mi|kalla[sr](?: mig)?(?: for)?|zovut menya|zovite menya)\\W{1,4}$");

    private LeadCues() {}

    private static Pattern label(String words) {
        return label(words, "");
    }

    private static Pattern label(String words, String then) {
        return Pattern.compile("(?<![a-z])(?:" + words + ")(?:id|no|nr|number)?(?![a-z])" + then + LINK);
    }
}
