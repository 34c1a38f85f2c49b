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
export {
  type FinishedStatus,
  parseTarget,
  type Sighting,
  type Source,
  type SourceContext,
  type StopOptions,
  type Target,
} from "./source.js";
export { openSources, type Sources, type SourcesOptions } from "./sources.js";
