name: memwarden
version: 1.0.0
description: Keeps what Hermes remembers in an encrypted, screened and erasable Memwarden vault.
hooks:
  - on_memory_write
  - on_session_switch
  - on_turn_start
