import { isLimit } from "@lifesign/internal/resource-limits";
import * as z from "zod/mini";
import { between } from "./fields.js";

/** What a command inherits from its caller besides its folder and environment. */
export interface Conditions {
  /** From 0 to 0o777. */
  umask: number;
  /** From -20 to 19. */
  nice: number;
  /** `SOFT:HARD` in the units of setrlimit(2), by name: `{ nofile: "1024:4096", core: "0:unlimited" }`. */
  limits: Record<string, string>;
}

/** A limit's name is not checked here, so that a job of a later release, with more limits, stays readable. */
export const conditionsSchema: z.ZodMiniType<Conditions> = z.lazy(() =>
  z.object({ umask: between(0, 0o777), nice: between(-20, 19), limits: z.record(z.string(), z.string()) }),
);

/** Why these are not conditions that a job can have, as a clause. */
export function problemWithConditions({ umask, nice, limits, ...others }: Conditions): string | undefined {
  const isBetween = (value: number, least: number, most: number) =>
    Number.isInteger(value) && value >= least && value <= most;
  if (Object.keys(others).length > 0) return "a job's conditions are its umask, nice and limits";
  if (!isBetween(umask, 0, 0o777)) return "the umask must be a whole number from 0 to 0o777";
  if (!isBetween(nice, -20, 19)) return "the niceness must be a whole number from -20 to 19";
  const wrong = Object.entries(limits).find(([name, limit]) => !isLimit(name, limit));
  return (
    wrong && `the limit ${wrong[0].slice(0, 20)} must be one that prlimit knows, as "SOFT:HARD" with SOFT at most HARD`
  );
}

/** The part of `wanted` that a child of a process with the conditions `own` would not inherit. */
export function conditionsToChange(wanted: Conditions, own: Conditions): Partial<Conditions> {
  const limits = Object.entries(wanted.limits).filter(([name, limit]) => own.limits[name] !== limit);
  return {
    umask: wanted.umask === own.umask ? undefined : wanted.umask,
    nice: wanted.nice === own.nice ? undefined : wanted.nice,
    limits: Object.fromEntries(limits),
  };
}

/** Conditions as a keeper's optional arguments. */
export function conditionsToArguments({ umask, nice, limits = {} }: Partial<Conditions>): [string, string][] {
  const entries = Object.entries(limits).map(([name, limit]): [string, string] => [`limit.${name}`, limit]);
  if (umask !== undefined) entries.push(["umask", umask.toString(8)]);
  if (nice !== undefined) entries.push(["nice", String(nice)]);
  return entries;
}

/** The conditions that a keeper's optional arguments ask for, with the rest from `inherited`. */
export function conditionsFromArguments(optional: [string, string][], inherited: Conditions): Conditions {
  const conditions = { ...inherited, limits: { ...inherited.limits } };
  for (const [key, value] of optional) {
    if (key === "umask") conditions.umask = /^[0-7]+$/.test(value) ? Number.parseInt(value, 8) : Number.NaN;
    if (key === "nice") conditions.nice = /^-?\d+$/.test(value) ? Number(value) : Number.NaN;
    if (key.startsWith("limit.")) conditions.limits[key.slice("limit.".length)] = value;
  }
  return conditions;
}
