name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The system suites install Debian's PostgreSQL, Coq, Chromium and kernels.
    container: node:24-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # The install suite takes the oldest supported Node from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
