/** What `@lifesign/sqlite` throws when SQLite's addon is missing or does not load. */
interface AddonError extends Error {
  /** A clause, with no full stop. */
  detail: string;
  advice: string;
}

export const isAddonError = (error: unknown): error is AddonError =>
  error instanceof Error && "code" in error && error.code === "SQLITE_ADDON";
