import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { toSentence } from "@lifesign/internal/sentence";
import { getNodePath, getNodeValue } from "jsonc-parser";
import { AgentError } from "../errors.js";
import type { Environment, HookStatus } from "../types.js";
import { openHooks, ownHooks } from "./json-hooks.js";
import { pluginArgv, pluginSource } from "./plugin-file.js";
import { readSettings } from "./settings-file.js";
import type { SetupSpec } from "./spec.js";

/** Why the agent would not run the hooks in this text, as a clause. */
export function whyDisabled(spec: SetupSpec, env: Environment, text: string | null): string | undefined {
  if ("plugin" in spec.format) return undefined;
  const settings = getNodeValue(openHooks(text, spec.file, spec.format).root);
  const reason = spec.switchedOff?.(settings, spec.folder(env));
  return reason ? `the hooks do not run while ${reason}` : undefined;
}

/** The hook commands that lifesign installed, and clauses for why they are incomplete or await approval. */
function inspectHooks(spec: SetupSpec, file: string, text: string | null) {
  const { format, unapproved } = spec;
  if ("plugin" in format) {
    const argv = pluginArgv(spec, text ?? "");
    const incomplete = argv && pluginSource(spec, format, argv) !== text && "the plugin differs from this version's";
    return { commands: argv ? [argv] : [], incomplete };
  }
  const hooks = ownHooks(openHooks(text, file, format));
  const lacking = format.events.filter((event) => !hooks.some((hook) => hook.event === event));
  const paths = hooks.map(({ node }) => getNodePath(node));
  const incomplete = lacking.length > 0 && `there is no hook for ${lacking.join(", ")}`;
  const awaitingApproval =
    !incomplete &&
    unapproved?.(paths, dirname(file)) &&
    "the hooks do not run until you approve them, with /hooks in the agent";
  return { commands: hooks.map(({ argv }) => argv), incomplete, awaitingApproval };
}

export function hookStatus(spec: SetupSpec, env: Environment): HookStatus {
  const file = join(spec.folder(env), spec.file);
  const names = process.platform === "win32" ? [`${spec.kind}.exe`, `${spec.kind}.cmd`] : [spec.kind];
  const onPath = env.PATH?.split(delimiter).some(
    (folder) => folder && names.some((name) => existsSync(join(folder, name))),
  );
  const found = { file, agentFound: existsSync(spec.folder(env)) || onPath === true };
  try {
    const text = readSettings(file);
    const { commands, incomplete, awaitingApproval } = inspectHooks(spec, file, text);
    if (commands.length === 0) return { verdict: "missing", ...found };
    const gone = commands.flat().find((word) => isAbsolute(word) && !existsSync(word));
    const fault = gone ? `the hooks run ${gone}, which no longer exists` : incomplete;
    if (fault) return { verdict: "partial", ...found, detail: toSentence(fault), clause: fault };
    const clause = whyDisabled(spec, env, text) || awaitingApproval;
    if (clause) return { verdict: "inactive", ...found, detail: toSentence(clause), clause };
    return { verdict: "installed", ...found };
  } catch (error) {
    if (error instanceof AgentError)
      return { verdict: "unreadable", ...found, detail: error.message, clause: error.detail };
    throw error;
  }
}
