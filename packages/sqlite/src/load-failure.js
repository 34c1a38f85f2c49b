/** Where an addon that is compiled on this machine belongs. No loader gives the path apart from its message. */
const COMPILED_ADDON = /((?:\/|[A-Z]:\\).*better-sqlite3)[\\/]build[\\/].*better_sqlite3\.node/;

const INSTALL_AGAIN = "Install lifesign again with this Node, and without leaving out optional dependencies.";
/** From a lockfile, npm 10 and 11 run node-gyp for version 13 all the same, and drop the package if that fails. */
const NO_SCRIPTS = "It needs no install script, so add --ignore-scripts.";
const LEGACY_NEEDS = "Before Node 22.14, that needs install scripts, and either GitHub or a C++ compiler.";

/**
 * The error to show for SQLite's library or addon that does not load. Undefined for any other error.
 * @param {unknown} error
 * @param {boolean} isLegacy
 */
exports.explainLoadFailure = (error, isLegacy) => {
  if (!(error instanceof Error)) return undefined;
  const code = "code" in error ? error.code : undefined;
  // `bindings`, the loader of better-sqlite3 12, gives no code, but lists the paths that it tried.
  const isMissing = code === "MODULE_NOT_FOUND" || "tries" in error;
  if (!isMissing && code !== "ERR_DLOPEN_FAILED") return undefined;

  const folder = COMPILED_ADDON.exec(error.message)?.[1];
  const node = `Node ${process.versions.node}`;
  let fault = `does not load in ${node}, as when it was built for another version or system`;
  if (isMissing && !folder) fault = `is not installed for ${node}`;
  else if (isMissing)
    fault = `was not built, ${isLegacy ? "as when install scripts are off" : "and none comes for this system"}`;

  let advice = `${INSTALL_AGAIN} ${isLegacy ? LEGACY_NEEDS : NO_SCRIPTS}`;
  if (folder) {
    const prefix = `--prefix "${folder.replace(/["$`]/g, "\\$&")}"`;
    advice = isLegacy
      ? `To fetch or compile it, run: npm run install ${prefix}`
      : `To compile it, run: npm run build-release ${prefix}`;
  }
  const detail = `SQLite's addon, better-sqlite3, ${fault}`;
  return Object.assign(new Error(`${detail}. ${advice}`, { cause: error }), { code: "SQLITE_ADDON", detail, advice });
};
