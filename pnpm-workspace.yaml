packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*

# To install from a git URL, npm reads the root package.json, and it refuses `workspace:`. So that says `file:`.
overrides:
  "@lifesign/presets": workspace:*
  "@lifesign/testkit": workspace:*

onlyBuiltDependencies:
  # Version 13 has its binaries, but pnpm would still run node-gyp for it.
  - better-sqlite3@12.11.1
  - esbuild

updateNotifier: false
