import { type System, unknown } from "./system.js";
import type { Gone, Identity, Unknown } from "./types.js";

/** The verdict that follows from where an identity was recorded, or undefined if its PID has meaning here. */
export function judgeScope(identity: Identity, system: System): Gone | Unknown | undefined {
  // A damaged field differs from the true one, and a difference would pass for proof of death.
  if (!isWellFormed(identity)) return unknown("probe-failed", "its recorded identity is malformed");
  return judgeBoot(identity, system) ?? judgeNamespace(identity, system);
}

function isWellFormed({ boot, pidNamespace, start }: Identity): boolean {
  const fits = (value: unknown, form: RegExp) => value === null || (typeof value === "string" && form.test(value));
  return fits(boot, /./) && fits(pidNamespace, /./) && fits(start, /^(0|[1-9]\d*)$/);
}

function judgeBoot({ host, boot }: Identity, { scope, formerHost, failure }: System): Gone | Unknown | undefined {
  // One boot id is one kernel, whatever name a container gives it.
  if (boot !== null && boot === scope.boot) return undefined;
  if (boot !== null && failure) return failure;
  if (host !== scope.host && host !== formerHost) return unknown("other-host", "it was recorded on another host");
  if (boot === null && scope.boot === null) return undefined;
  if (boot === null) return unknown("probe-failed", "it was recorded without a boot id");
  if (scope.boot === null) return unknown("probe-failed", "this system's boot id cannot be read");
  return { verdict: "gone", proof: "rebooted" };
}

function judgeNamespace({ pidNamespace }: Identity, { scope, hasPidNamespaces }: System): Unknown | undefined {
  if (hasPidNamespaces && scope.pidNamespace === null) {
    return unknown("probe-failed", "the observer's PID namespace cannot be read from /proc");
  }
  if (pidNamespace === scope.pidNamespace) return undefined;
  if (pidNamespace === null) return unknown("probe-failed", "it was recorded without a PID namespace");
  return unknown("other-namespace", "it was recorded in another PID or time namespace");
}
