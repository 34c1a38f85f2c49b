import { findUnknownOption } from "@lifesign/internal/unknown-options";
import { MonitorError } from "./errors.js";

type KeyOf<Options> = Options extends object ? keyof Options : never;

/** Fails to compile unless it is given each key of the type, and no other. */
export const keysOf =
  <Options>() =>
  <Key extends KeyOf<Options> & string>(
    keys: Key[] & ([KeyOf<Options>] extends [Key] ? unknown : { missing: Exclude<KeyOf<Options>, Key> }),
  ): string[] =>
    keys;

/** An option that is ignored does harm in silence: `prune({ olderThan })` would remove everything. */
export function refuseUnknownOptions(call: string, options: unknown, keys: readonly string[]): void {
  const refuse = (problem: string) => new MonitorError("INVALID_OPTION", `${problem} It takes ${keys.join(", ")}.`);
  if (typeof options !== "object" || options === null) throw refuse(`The options of ${call} must be an object.`);
  const unknown = findUnknownOption(options, keys);
  if (unknown !== undefined) throw refuse(`${call} has no option "${unknown}".`);
}
