// The launch file holds UTF-8, so text that has no exact UTF-8 form must be refused before it gets there.
import { existsSync } from "node:fs";
import { findInvalidUtf8 } from "@lifesign/internal/invalid-utf8";
import { supervisorError } from "../errors.js";
import type { Launch } from "./launch.js";

const REPLACEMENT = "\ufffd";
/** Half of a surrogate pair. With the `u` flag, a whole pair does not match. */
const LONE_SURROGATE = /\p{Surrogate}/u;

function refuse(what: string, advice?: string): never {
  throw supervisorError("INVALID_OPTION", `${what} is not UTF-8, so it cannot be passed exactly`, { advice });
}

/** Throws if the job would get other bytes than its caller has. Never quotes a variable's value. */
export function refuseInexactLaunch({ cwd, command, env }: Launch): void {
  if (LONE_SURROGATE.test(cwd) || (cwd.includes(REPLACEMENT) && !existsSync(cwd)))
    refuse(`the path of the folder ${cwd}`, "Reach it through a link whose name is.");
  if (command.some((word) => LONE_SURROGATE.test(word))) refuse("an argument of the command");
  for (const [name, value] of Object.entries(env))
    if (LONE_SURROGATE.test(`${name}=${value}`)) refuse(`the variable ${name}`);

  for (const entry of findInvalidUtf8("environ")) {
    const name = entry.split("=", 1)[0] as string;
    // Node leaves out a variable whose name it cannot read, so a copy of this environment lacks it.
    const isPassed = name.includes(REPLACEMENT)
      ? Object.keys(process.env).every((key) => key in env || process.env[key] === undefined)
      : entry === `${name}=${env[name]}`;
    if (isPassed) refuse(`the variable ${name}`, "Unset it for this command, or give it another value.");
  }
}
