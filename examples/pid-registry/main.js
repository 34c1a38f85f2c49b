// Usage: node main.js [NAME PID]
// Adds a process to registry.db in the current folder, if one is given, and lists them all.
import { createProbe } from "@lifesign/probe";
import { reconcile } from "@lifesign/reconcile";
import { openStore } from "@lifesign/store";

const probe = createProbe();
const store = openStore("registry.db");

/** A PID is given out again, so what is stored is the whole identity. @param {string} name @param {number} pid */
function add(name, pid) {
  const found = probe.identify(pid);
  if (found.verdict === "alive") {
    store.sessions.create({ kind: "tracked", name, state: "running", process: found.identity });
  } else {
    console.error(`Cannot add PID ${pid}: it is ${found.verdict}.`);
    process.exitCode = 1;
  }
}

/** Gather, reconcile, save. @param {import("@lifesign/store").SessionRecord} record */
function describe(record) {
  const process = record.process && !record.ending ? probe.check(record.process) : undefined;
  const { verdict, plan } = reconcile(record, { now: Date.now(), process });
  // If another reader has changed the record since, this changes nothing, and the verdict is still right.
  if (Object.keys(plan.set).length > 0) store.sessions.update(record.id, record.revision, plan.set);
  return `${record.name}: ${verdict.outcome ?? verdict.state}. ${verdict.reason}`;
}

const [name, pid] = process.argv.slice(2);
if (name) add(name, Number(pid));
for (const record of store.sessions.list()) console.log(describe(record));
store.close();
