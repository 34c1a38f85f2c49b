import { type StoreError, storeError } from "../errors.js";

/** Each loader's message holds a path of the addon. */
const ADDON_FOLDER = /((?:\/|[A-Z]:\\).*better-sqlite3)[\\/]build[\\/].*better_sqlite3\.node/;

/** What to tell a user whose SQLite addon does not load. Undefined for any other error. */
export function addonError(error: unknown): StoreError | undefined {
  if (!(error instanceof Error)) return undefined;
  const folder = ADDON_FOLDER.exec(error.message)?.[1];
  if (!folder) return undefined;
  const built = "code" in error && error.code === "ERR_DLOPEN_FAILED";
  const cause = built
    ? `does not load in Node ${process.versions.node}, as when it was built for another version or system`
    : "was not built, as when install scripts are off";
  const command = `npm run install --prefix "${folder.replace(/["$`]/g, "\\$&")}"`;
  const detail = `SQLite's addon, better-sqlite3, ${cause}`;
  return storeError("STORE_UNAVAILABLE", detail, `To fetch or compile it, run: ${command}`, { cause: error });
}
