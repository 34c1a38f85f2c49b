import { hostname } from "node:os";
import { hashMachineId } from "../machine-id.js";
import type { ProcessTable, System } from "../system.js";
import type { ProbeOptions } from "../types.js";
import { openProgram } from "./program.js";
import { openTable } from "./table.js";

/** What differs between the systems that are asked through the probe's program. */
export interface Traits {
  /** The host of an identity, given the hash of the machine's id. */
  host(machine: string): string;
  canBeParent: ProcessTable["canBeParent"];
}

export function openNative(traits: Traits, options: ProbeOptions): System {
  const program = openProgram(options);
  const ids = program.scope();
  if ("verdict" in ids) {
    return { scope: { host: hostname(), boot: null, pidNamespace: null }, hasPidNamespaces: false, failure: ids };
  }
  const host = ids.machine === null ? hostname() : traits.host(hashMachineId(ids.machine));
  const scope = { host, boot: ids.boot, pidNamespace: null };
  return { scope, hasPidNamespaces: false, table: openTable(program, scope, traits.canBeParent) };
}
