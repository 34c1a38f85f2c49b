import { MonitorError } from "./errors.js";

/** A prompt and a job's input are data, and may hold anything. The others are checked where the job is started. */
const EXEMPT = ["prompt", "input", "command", "cwd", "env"];

const isPlain = (value: unknown): value is object =>
  Array.isArray(value) ||
  (typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype);

const hasNul = (value: unknown) => typeof value === "string" && value.includes("\0");

/** A NUL cannot pass through a command line, so a name that held one could never be typed, nor a check ever run. */
export function refuseNulCharacters(options: object): void {
  const refuse = (name: string) =>
    new MonitorError("INVALID_OPTION", `The option ${name} cannot hold a NUL character.`);
  for (const [name, value] of Object.entries(options)) {
    if (EXEMPT.includes(name)) continue;
    if (hasNul(value)) throw refuse(name);
    if (!isPlain(value)) continue;
    for (const field of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (hasNul(field)) throw refuse(name);
      if (hasNul(Reflect.get(value, field))) throw refuse(`${name}.${field}`);
    }
  }
}
