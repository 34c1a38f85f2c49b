import { basename } from "node:path";
import { withSlashes } from "@lifesign/internal/slashes";
import type { ProcessDescription, Recognition } from "./types.js";

export const ONE_CONVERSATION: Recognition = Object.freeze({ manyConversations: false, detached: false });

const RUNTIME = /^(node(js)?|bun)[\d.]*$/;

/**
 * The arguments of a process that runs the named program, directly or as a script. Undefined for any other process,
 * such as a shell that merely has the name among its arguments.
 */
export function argumentsOf({ name, command }: ProcessDescription, program: RegExp, script: RegExp) {
  const [first = "", ...rest] = command ?? [];
  const called = basename(first).replace(/\.exe$/i, "");
  if (program.test(name) || program.test(called)) return rest;
  if (!RUNTIME.test(called)) return undefined;
  const index = rest.findIndex((word) => !word.startsWith("-"));
  const file = withSlashes(rest[index] ?? "");
  return program.test(basename(file)) || script.test(file) ? rest.slice(index + 1) : undefined;
}
