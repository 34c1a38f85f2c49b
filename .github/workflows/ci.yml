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
    timeout-minutes: 45
    # lifesign has never run on macOS. Once this job has passed, remove this line, so that it can stop a release.
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-latest, node: 20 }
          - { runner: macos-latest, node: 24 }
          - { runner: macos-15-intel, node: 22 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      # Packing fetches zig with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: brew install tmux fish
      - run: npm run setup
      - name: Self-test of the checkout's build
        run: npm start -- doctor --self-test
      - name: Contract suite
        if: ${{ !cancelled() }}
        run: npm test -- packages/supervisor/test/contract
      # Users get the programs that zig builds, which are not those of the steps above.
      - name: Self-test of the packed command
        if: ${{ !cancelled() }}
        run: |
          npm run pack -- "$RUNNER_TEMP/tarballs"
          npm install --global ${{ matrix.node != 20 && '--ignore-scripts' || '' }} --prefix "$RUNNER_TEMP/global" "$RUNNER_TEMP"/tarballs/*.tgz
          "$RUNNER_TEMP/global/bin/lifesign" doctor --self-test
      # Tests that need Linux, root or a missing program are skipped.
      - run: npm test -- --exclude 'packages/supervisor/test/contract/**'
        if: ${{ !cancelled() }}
      - run: npm run test:package
        if: ${{ !cancelled() }}

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    # lifesign has run only under Wine. Once this job has passed, remove this line, so that it can stop a release.
    continue-on-error: true
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The release that tooling/native/zig.js names.
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - run: npm run setup
      - run: node apps/cli/dist/lifesign.js doctor --self-test
      - run: npm run test:windows
        if: ${{ !cancelled() }}
