packages:
  - packages/*
  - apps/*
  - tooling/*

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

updateNotifier: false
