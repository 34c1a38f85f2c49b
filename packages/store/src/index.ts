export type { Activities } from "./activities.js";
export { setAsideDatabase } from "./database/set-aside.js";
export { StoreError, type StoreErrorCode } from "./errors.js";
export type { Events } from "./events.js";
export { isLocked, type Lock, takeLock } from "./lock.js";
export { DEFAULT_RETENTION } from "./retention.js";
export type { Sessions } from "./sessions.js";
export { openStore, type Store, type StoreOptions } from "./store.js";
export type * from "./types.js";
