"""Installs the plugin with `memwarden connect hermes` in a scratch home, and drives it as Hermes does."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace
from typing import Any

LAUNCHER = os.environ.get("MEMWARDEN", str(Path(__file__).resolve().parents[2] / "memwarden"))


class PluginTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.hermes = self.scratch / "home" / ".hermes"
        self.officer("init")
        self.addCleanup(self.officer, "resident", "stop")
        self.officer("connect", "hermes", "--yes")
        sys.path.insert(0, str(self.hermes / "plugins"))
        self.addCleanup(sys.path.remove, sys.path[0])
        self.addCleanup(sys.modules.pop, "memwarden", None)

    def test_turns_and_tools_reach_the_vault_until_hermes_is_disconnected(self) -> None:
        provider = self.load("primary")
        names = [schema["name"] for schema in provider.get_tool_schemas()]
        self.assertEqual(names, [f"memwarden_{tool}" for tool in ("remember", "recall", "update", "forget")])
        self.assertIn("error", self.call(provider, "record_turn", user="Forged words."))
        self.assertIn("must be a string", self.call(provider, "recall", query=3)["error"])
        self.assertEqual(self.call(provider, "remember", text="Hives are opened in April.")["status"], "stored")
        provider.sync_turn("The ferry leaves at seven.", "Noted.", turn_author={"name": "Ingrid", "is_bot": False})
        provider.sync_turn("Beep, the tide is low.", "", turn_author={"name": "Tidebot", "is_bot": True})
        provider.shutdown()

        subagent = self.load("subagent")
        self.assertIn("April", self.call(subagent, "recall", query="hives")["memories"][0]["text"])
        self.assertIn("ferry leaves at seven", subagent.prefetch("When does the ferry leave?"))
        subagent.sync_turn("A delegated task.", "Done.")
        turns = [(turn["origin"], turn["text"]) for turn in self.officer("list", "--kind", "turn")]
        self.assertCountEqual(
            turns, [("user", "The ferry leaves at seven."), ("agent", "Noted."), ("unknown", "Beep, the tide is low.")]
        )

        self.officer("disconnect", "hermes")
        with self.assertLogs(level="WARNING"):
            self.assertEqual(subagent.prefetch("When does the ferry leave?"), "")
        self.assertFalse(self.hermes.exists())

    def test_each_user_and_profile_has_a_memory_that_follows_hermes_own(self) -> None:
        question = "What is the monthly salary?"
        ada = self.load("primary", platform="telegram", user_id="41")
        ada.sync_turn("My monthly salary is 5200 euros.", "Noted.")
        ada.on_memory_write("add", "user", "Has a bad knee.")
        ada.on_memory_write("add", "user", "Lives in Turku.")
        ada.on_memory_write("remove", "user", "", {"old_text": "knee"})
        ada.on_memory_write("replace", "user", "Lives in Vaasa.", {"previous_content": "Lives in Turku."})
        ada.shutdown()
        self.assertIn("5200", ada.prefetch(question))

        ada.on_turn_start(2, question, author_id="42")
        self.assertEqual(ada.prefetch(question), "")
        ada.sync_turn("I am only visiting.", "", turn_author={"id": "42", "name": "Bo"})
        ada.shutdown()
        self.assertEqual(self.load("primary").prefetch(question), "")
        self.assertEqual(
            self.load("primary", platform="telegram", user_id="41", agent_identity="work").prefetch(question), ""
        )
        self.assertEqual([turn["text"] for turn in self.active("turn", "telegram:42")], ["I am only visiting."])
        self.assertEqual([note["text"] for note in self.active("note", "telegram:41")], ["Lives in Vaasa."])

    def active(self, kind: str, user: str) -> list[Any]:
        return self.officer("list", "--kind", kind, "--user", user, "--status", "active")

    def load(self, agent_context: str, platform: str = "cli", **who: str) -> Any:
        providers: list[Any] = []
        importlib.import_module("memwarden").register(SimpleNamespace(register_memory_provider=providers.append))
        provider = providers[0]
        self.addCleanup(provider.shutdown)
        self.assertTrue(provider.is_available())
        provider.initialize("s1", hermes_home=str(self.hermes), platform=platform, agent_context=agent_context, **who)
        return provider

    def call(self, provider: Any, tool: str, **arguments: object) -> Any:
        return json.loads(provider.handle_tool_call(f"memwarden_{tool}", arguments))

    def officer(self, *command: str) -> list[Any]:
        environment = {
            **os.environ,
            "HOME": str(self.scratch / "home"),
            "XDG_CONFIG_HOME": str(self.scratch / "settings"),
            "HERMES_HOME": str(self.hermes),
            "MEMWARDEN_VAULT": str(self.scratch / "vault"),
            "MEMWARDEN_PASSPHRASE": "a passphrase for checks",
        }
        output = subprocess.check_output([LAUNCHER, *command, "--json"], env=environment, text=True)
        return [json.loads(line) for line in output.splitlines()]
