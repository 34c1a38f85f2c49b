// CommonJS, because only `require` can choose a module without waiting, and in a way that bundlers follow.
const { explainLoadFailure } = require("./load-failure.js");

/** better-sqlite3 13 crashes the process without Node-API 10, which came with Node 22.14 and 23.6. */
const isLegacy = Number(process.versions.napi) < 10;

/** @type {typeof import("better-sqlite3") | undefined} */
let Library;
/** @type {unknown} */
let notLoaded;
try {
  // A bundler passes over a missing package only where its `require` stands in a `try`.
  Library = isLegacy ? require("@lifesign/sqlite-legacy") : require("better-sqlite3");
} catch (error) {
  if (!explainLoadFailure(error, isLegacy)) throw error;
  notLoaded = error;
}

/**
 * Opens a database, with or without `new`. An installation that lacks SQLite fails here, and not on import.
 * @param {string | Buffer} [file]
 * @param {import("better-sqlite3").Options} [options]
 */
function Database(file, options) {
  try {
    if (!Library) throw notLoaded;
    return new Library(file, options);
  } catch (error) {
    throw explainLoadFailure(error, isLegacy) ?? error;
  }
}

module.exports = Object.assign(Database, { SqliteError: Library?.SqliteError ?? class SqliteError extends Error {} });
