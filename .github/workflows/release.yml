name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      # npm trades this workflow's identity for the right to publish, and signs the provenance with it.
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          # Its npm is newer than 11.5.1, which brought trusted publishing.
          node-version: 24
      # Packing fetches zig with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm run setup
      # While changesets wait, this keeps a pull request open that applies them. Once that is merged, it publishes.
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
          title: Raise the version
          commit: Raise the version
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
