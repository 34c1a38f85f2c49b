name: CI

on:
  pull_request:
  # On main, the release workflow calls this one first.
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    container:
      image: node:${{ matrix.node }}-bookworm
      # The fault tests make namespaces and mounts, and orphans need a PID 1 that reaps them.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    # lifesign has never run on macOS. Once this job has passed, remove this line, so that it can stop a release.
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: brew install tmux fish
      # Tests that need Linux, root or a missing program are skipped.
      - run: npm test
      - run: npm run test:package
        if: ${{ !cancelled() }}
