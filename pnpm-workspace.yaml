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
  - better-sqlite3
  - esbuild

updateNotifier: false
