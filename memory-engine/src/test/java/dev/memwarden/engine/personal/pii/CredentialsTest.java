package dev.memwarden.engine.personal.pii;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.memwarden.engine.text.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
    /** The secret stands between ‹ and ›. A # in it becomes 32 made-up characters, so that no file holds a token. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "export DB_PASS=‹heron›",
                "PGPASSWORD='‹two words›' psql",
                "SMTP_PWD=‹$9kLmQ2vXw›",
                "ADMIN_PASSWORD=‹$ilver-Fox-12›",
                "JWT_SECRET=‹keepitunderyourhat›",
                "MAPS_KEY=‹#›",
                "SECRET_KEY_BASE=‹#›",
                "ENV MYSQL_ROOT_PASSWORD ‹heron71›",
                "db:\n  password: ‹heron›\n  port: 5432",
                "- name: DB_PASSWORD\n  value: \"‹heron71›\"",
                "spring.datasource.password=‹heron›",
                "Server=db;User Id=sa;Password=‹Heron!71›;Encrypt=true",
                "connect(user='app', passwd='‹heron›')",
                "{\"apiKey\": \"‹#›\"}",
                "<password>‹heron71›</password>",
                "define('DB_PASSWORD', '‹heron71›');",
                "source.setPassword(\"‹heron71›\");",
                "curl -s -u deploy:‹heron› https://ci.example.org",
                "curl https://ci.example.org --user 'deploy:‹he ron›'",
                "curl -X POST \\\n  -u deploy:‹heron71› https://ci.example.org",
                "curl -H 'Authorization: Token ‹#›'",
                "curl -H \"X-Api-Key: ‹#›\"",
                "mysql -h db -u root -p‹heron› shop",
                "mysqldump -uroot -p'‹he ron›' shop",
                "sshpass -p ‹heron› ssh box",
                "redis-cli -h db -a ‹heron› ping",
                "docker login -u ci -p ‹heron› registry.example.org",
                "tool --password ‹heron› --verbose",
                "tool --api-key ‹#›",
                "echo '‹heron›' | sudo -S reboot",
                "CREATE USER app IDENTIFIED BY '‹heron›';",
                "requests.get(url, auth=('app', '‹heron›'))",
                "amqp://app:‹he@ron›@mq.example.org",
                "https://api.example.org/v1?token=‹#›&page=2",
                "https://‹#›@git.example.org/a.git",
                "the bot is ‹7301942586:AAH#›, try it",
                "https://api.telegram.org/bot‹7301942586:AAH#›/getMe",
                "https://hooks.slack.com/services/‹T01AB2CD3/B04EF5GH6/#›",
                "https://discord.com/api/webhooks/‹112233445566778899/#›",
                "https://acme.webhook.office.com/webhookb2/‹1f2e-3d@4c-5b/IncomingWebhook/#/6a-7b›",
                "My card's PIN is ‹4471›.",
                "the pin for the gate is ‹904471›",
                "PIN: ‹4471›",
                "The verification code is ‹4471›",
                "The password for the staging database is ‹Heron!71›.",
                "I changed the password to ‹heron71›",
                "log in with password ‹heron71›",
                "my password is ‹marzipanotter›.",
                "Use ‹Heron!71› as the admin password.",
                "Das Passwort lautet ‹Reiher71›",
                "Le mot de passe est ‹héron71›",
                "the passphrase is ‹heron quay lantern moss›.",
                "our API key for the maps is ‹#›"
            })
    void masksTheSecretAloneAlsoInsideJson(String marked) {
        String text = marked.replace("#", "q7Zp2Lm9".repeat(4));
        String plain = text.replaceAll("[‹›]", "");
        String masked = text.replaceAll("‹.*›", "[CREDENTIAL]");

        assertThat(PiiFinder.maskCredentials(plain)).isEqualTo(masked);
        assertThat(PiiFinder.maskCredentials(masked)).isEqualTo(masked);
        assertThat(PiiFinder.maskCredentials(inJson(plain))).isEqualTo(inJson(masked));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Session(token=cfg.oauth2_token, password=admin_password)",
                "self.password = password",
                "password = getpass()",
                "login(user, password=pw1)",
                "DB_PASS=$DB_PASSWORD",
                "DB_PASS=${VAULT_PASS:-}",
                "TOKEN=$(cat token.txt)",
                "DB_PASSWORD = os.environ[\"DB_PASSWORD\"]",
                "API_KEY=your-key-here",
                "password: {{ vault_password }}",
                "PWD=/home/ada/shop2",
                "  password: string;",
                "password: Optional[str] = None",
                "const token = response.data.accessToken;",
                "if (password == confirmation) {",
                "\"password\": \"Enter your password\"",
                "max_tokens=40960000",
                "cache_key = \"user:1234:profile\"",
                "PASSWORD_MIN_LENGTH=1200",
                "--- PASS: TestLogin2 (0.01s)",
                "first_pass = results2",
                "mysql -u root -p shop",
                "mysql -P3306 -h db",
                "mkdir -p build/out",
                "docker run -u 1000:1000 -p 8080:80 app",
                "ssh -p 2222 box",
                "curl -u \"$USER:$TOKEN\" https://ci.example.org",
                "sort -u a:b",
                "git push -u origin main",
                "Give --password to set one.",
                "The password is required.",
                "the password is case-sensitive",
                "The password is 12 characters long",
                "Connect GPIO pin 1024 and pin numpy to 1264",
                "the token is expired",
                "Basic Authentication/Authorization",
                "http://localhost:8080/users/@me",
                "see .git/hooks/prepare-commit-msg-template"
            })
    void leavesOrdinaryCodeAndTalkAlone(String text) {
        assertThat(PiiFinder.maskCredentials(text)).isEqualTo(text);
        assertThat(PiiFinder.maskCredentials(inJson(text))).isEqualTo(inJson(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pass",
                "pwd=",
                "password=a_",
                "password is ",
                "mysql -p",
                "curl -u ",
                "://a:",
                "PIN for ",
                "key\"",
                "--a-",
                "echo "
            })
    void longRepetitionsOverflowNoStack(String unit) {
        assertThatCode(() -> PiiFinder.credentials(unit.repeat(30_000 / unit.length())))
                .doesNotThrowAnyException();
    }

    private static String inJson(String text) {
        return Json.object().put("command", "cd shop\n" + text).toString();
    }
}
