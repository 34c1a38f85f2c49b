// Hermes holds a lease on a conversation for the length of each turn, and renews it every few minutes.
import type { Probe } from "@lifesign/probe";
import type Database from "@lifesign/sqlite";
import { sightPid } from "../../backends/process.js";
import { timeOf } from "../../json.js";
import { unknown } from "../../program.js";
import type { Sighting } from "../../source.js";
import { columnsOf } from "../sqlite.js";
import { idOf, type Row, textOf } from "./rows.js";

const HOLDER = "the holder of its turn lease";

/** The leases that have not expired, by the id of the first row of their conversation. */
export function currentLeases(db: Database.Database): Map<string, Row> {
  const columns = columnsOf(db, "session_turn_leases");
  if (!columns.has("conversation_id") || !columns.has("expires_at")) return new Map();
  const leases = db.prepare("SELECT *, conversation_id AS id FROM session_turn_leases").all() as Row[];
  const current = leases.filter((lease) => (timeOf(lease.expires_at) ?? 0) > Date.now());
  return new Map(current.map((lease) => [idOf(lease), lease]));
}

/** A holder reads `pid=12:pidns=4026531836:turn=…`. One whose PID cannot be checked here counts until its lease expires. */
export function sightLease(lease: Row, probe: Probe): Sighting {
  const field = (name: string) => new RegExp(`(?:^|:)${name}=(\\d+)(?::|$)`).exec(textOf(lease.holder) ?? "")?.[1];
  const [pid, namespace] = [field("pid"), field("pidns")];
  const detail = "Hermes holds a current turn lease on it";
  const isElsewhere = namespace !== undefined && !probe.self().pidNamespace?.startsWith(`pid:[${namespace}]`);
  if (pid === undefined || isElsewhere) return { verdict: "present", activity: "working", detail };
  const holder = sightPid(probe, Number(pid), timeOf(lease.acquired_at), HOLDER);
  // The conversation outlives the process of one turn, and that process may serve many others.
  if (holder.verdict !== "present") return unknown(`Hermes has recorded no end, and ${holder.detail}`);
  return { verdict: "present", state: holder.state, activity: "working", detail };
}
