import { findUnknownOption } from "@lifesign/internal/unknown-options";
import { invalidName } from "./errors.js";

/** Refuses an unknown option, such as `timeout` for `timeoutMs`, which would otherwise be ignored. */
export function refuseUnknown(what: string, options: object, known: readonly string[]): void {
  const takes = `It takes ${known.join(", ")}.`;
  if (typeof options !== "object" || options === null) throw invalidName(`${what} needs an object of options`, takes);
  const key = findUnknownOption(options, known);
  if (key !== undefined) throw invalidName(`${what} has no option "${key}"`, takes);
}
