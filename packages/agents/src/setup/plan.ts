import { lstatSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { toSentence } from "@lifesign/internal/sentence";
import { agentError } from "../errors.js";
import type { SetupOptions, SetupPlan } from "../types.js";
import { blankText, openHooks, setHooks } from "./json-hooks.js";
import { pluginArgv, pluginSource } from "./plugin-file.js";
import { readSettings } from "./settings-file.js";
import type { SetupSpec } from "./spec.js";
import { whyDisabled } from "./status.js";

function nextText(spec: SetupSpec, file: string, before: string | null, argv: string[] | undefined) {
  const { format } = spec;
  if ("plugin" in format) {
    if (!before?.trim() || pluginArgv(spec, before)) return argv ? pluginSource(spec, format, argv) : null;
    if (!argv) return before;
    throw agentError("SETTINGS_INVALID", `${file} was not written by lifesign`, "Move it aside and try again.");
  }
  const document = openHooks(before, file, format);
  const original = document.text;
  setHooks(document, format, argv);
  if (document.text === original) return before;
  // A file that held only our hooks goes with them, unless the user keeps it elsewhere and links to it.
  return document.text === blankText(format) && !lstatSync(file).isSymbolicLink() ? null : document.text;
}

export function checkCommand({ command, remove }: SetupOptions): void {
  if (!remove && (!isAbsolute(command[0] ?? "") || command.some((word) => /\p{Cc}/u.test(word)))) {
    const rule = "Give the absolute path of a program, without control characters.";
    throw agentError("INVALID_COMMAND", `a hook cannot run ${JSON.stringify(command)}`, rule);
  }
}

export function planSetup(spec: SetupSpec, options: SetupOptions): SetupPlan {
  checkCommand(options);
  const { env, command, remove } = options;
  const file = join(spec.folder(env), spec.file);
  const before = readSettings(file);
  const after = nextText(spec, file, before, remove ? undefined : [...command, "hook", spec.kind]);
  if (remove) return { file, before, after, notes: [] };
  const off = whyDisabled(spec, env, after);
  return { file, before, after, notes: off ? [...spec.notes, toSentence(off)] : [...spec.notes] };
}
