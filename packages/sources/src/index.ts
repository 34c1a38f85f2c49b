export type { FileFailure } from "./files.js";
export { type Footer, readFooter } from "./log/footer.js";
export { readLastSessionId } from "./log/session-id.js";
export type { MirrorListing, MirrorRow } from "./mirrors/mirror.js";
export {
  checkExistence,
  type Existence,
  type ForeignStore,
  findStores,
  listStore,
  MIRRORED_TOOLS,
} from "./mirrors/mirrors.js";
export { decideOrphans, type MirroredRecord, type OrphanDecision } from "./mirrors/orphans.js";
export * from "./panes.js";
export type { CallOptions, Unknown } from "./program.js";
export type {
  Facts,
  FinishedStatus,
  Sighting,
  Source,
  SourceContext,
  StopOptions,
  Target,
} from "./source.js";
export { openSources, type Sources, type SourcesOptions } from "./sources.js";
