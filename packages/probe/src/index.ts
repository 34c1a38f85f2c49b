export { ProbeError } from "./errors.js";
export { createProbe } from "./probe.js";
export type {
  Alive,
  ControllingTerminal,
  Description,
  Gone,
  Identity,
  Liveness,
  PidScope,
  Probe,
  ProbeOptions,
  ProcessEntry,
  RunProgram,
  Scope,
  SignalResult,
  Tree,
  TreeQuery,
  Unknown,
  Usage,
} from "./types.js";
