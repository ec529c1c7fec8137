name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Tests, Spotless, Error Prone and NullAway
        run: mvn -B --no-transfer-progress verify -Plint
      - name: Lint the scripts
        run: pipx install ruff && pipx install mypy && .ci/lint-scripts
