import { AGENTS } from "@lifesign/agents";
import { type Argument, Command, InvalidArgumentError, Option } from "commander";
import { filled, grace } from "./parse.js";

/** A command whose help ends with examples, each a command line without the leading `lifesign`. */
export function command(name: string, description: string, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  lifesign ${example}`);
  return new Command(name).description(description).addHelpText("after", `\nExamples:\n${lines.join("\n")}`);
}

export const REF = ["<ref>", "an id, a unique id prefix, a name or an agent's own session id"] as const;

export const agentKinds = () => AGENTS.map(({ kind }) => kind);

/** As `choices(agentKinds())`, but on first use: every command defines these, and loading the adapters takes time. */
export function choosingAgent<Target extends Argument | Option>(target: Target): Target {
  target.parseArg = <Value>(kind: string) => {
    if (agentKinds().some((known) => known === kind)) return kind as Value;
    throw new InvalidArgumentError(`Allowed choices are ${agentKinds().join(", ")}.`);
  };
  return Object.defineProperty(target, "argChoices", { get: agentKinds });
}

export const jsonOption = () => new Option("--json", "print JSON");

export const graceOption = (fallback: string) =>
  new Option("--grace <duration>", `time between SIGTERM and SIGKILL (default: ${fallback})`).argParser(grace);

export const projectOption = (description: string) => new Option("--project <project>", description).argParser(filled);

export const ownerOption = (description: string) => new Option("--owner <owner>", description).argParser(filled);

export const queueOption = (description: string) => new Option("--queue <queue>", description).argParser(filled);

export const nameOption = () => new Option("--name <name>", "a name to refer to it by").argParser(filled);

export const keyOption = () =>
  new Option("--key <key>", "refuse if a session with this key has not ended").argParser(filled);

export const onOption = (description: string) => new Option("--on <cluster>", description).choices(["nomad"]);
