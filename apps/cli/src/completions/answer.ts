import { constants } from "node:os";
import { statusText } from "@lifesign/format";
import { findProjectFile, readProject } from "@lifesign/project";
import { KEY_NAMES } from "@lifesign/terminal";
import type { Command } from "commander";
import { withMonitor } from "../open.js";
import { visible } from "../present/text.js";
import { quoteWithin, splitLine } from "./bash-words.js";
import { powershellAnswer, powershellWords } from "./powershell.js";
import { type Candidate, slotAt } from "./slot.js";

/** What each shell completes better by itself. */
const LEFT_TO_THE_SHELL: Record<string, string> = {
  file: "files",
  path: "files",
  folder: "folders",
  command: "programs",
};

/** A name that cannot be typed, or that would be read as a flag or a home folder, gives way to the session's id. */
async function sessions(): Promise<Candidate[]> {
  const listing = await withMonitor((monitor) => monitor.list());
  const found = new Map<string, string>();
  for (const session of listing.sessions) {
    const { id, name, agent } = session;
    const value = name && visible(name) === name && !/^[-~]/.test(name) ? name : id;
    if (!found.has(value)) found.set(value, visible([statusText(session), agent ?? []].flat().join(", ")));
  }
  return [...found].map(([value, description]) => ({ value, description }));
}

async function queues(): Promise<Candidate[]> {
  return (await withMonitor((monitor) => monitor.queues()))
    .filter(({ name }) => visible(name) === name)
    .map(({ name, running, queued }) => ({ value: name, description: `${running} running, ${queued} queued` }));
}

async function services(file: string | undefined): Promise<Candidate[]> {
  return (await readProject(findProjectFile(file))).services.map(({ name }) => ({ value: name }));
}

async function valuesFor(placeholder: string, words: string[]): Promise<Candidate[]> {
  if (placeholder === "services") return services(words.find((_, at) => words[at - 1] === "--file"));
  if (/^refs?$/.test(placeholder)) return sessions();
  if (placeholder === "queue") return queues();
  if (placeholder === "signal") return Object.keys(constants.signals).map((name) => ({ value: name.slice(3) }));
  if (placeholder === "key-name") return [...KEY_NAMES, "ctrl-c", "ctrl-d", "ctrl-z"].map((value) => ({ value }));
  return [];
}

async function answer(program: Command, words: string[]): Promise<{ kind: string; candidates: Candidate[] }> {
  const { prefix = "", earlier = [], ...slot } = slotAt(program, words.slice(0, -1), words.at(-1) ?? "");
  const kind = ("placeholder" in slot && LEFT_TO_THE_SHELL[slot.placeholder]) || "words";
  const all = "placeholder" in slot ? await valuesFor(slot.placeholder, words) : slot.candidates;
  const unused = all.filter(({ value }) => !earlier.includes(value));
  return { kind, candidates: unused.map((candidate) => ({ ...candidate, value: prefix + candidate.value })) };
}

const forFish = ({ value, description = "" }: Candidate) => `${value}\t${description}`;

const forZsh = ({ value, description }: Candidate) =>
  value.replace(/[\\:]/g, "\\$&") + (description ? `:${description}` : "");

/**
 * The kind of answer, then one candidate a line. Zsh and fish send their words, and do their own matching and quoting.
 * Bash sends its line and the end of it that it will replace, which begins after any `:`, `=` or opening quote.
 */
export async function answerShell(shell: string, program: Command, given: string[]): Promise<string[]> {
  if (shell === "powershell") {
    const words = powershellWords();
    const { kind, candidates } = await answer(program, words);
    return [powershellAnswer(kind, candidates, words.at(-1) ?? "")];
  }
  if (shell !== "bash") {
    const { kind, candidates } = await answer(program, given);
    return [kind, ...candidates.map(shell === "zsh" ? forZsh : forFish)];
  }
  const [line = "", replaced = ""] = given;
  const { words } = splitLine(line);
  const kept = splitLine(line.slice(0, line.length - replaced.length));
  const { kind, candidates } = await answer(program, words.slice(1));
  const matches = candidates.filter(({ value }) => value.startsWith(words.at(-1) ?? ""));
  return [kind, ...matches.map(({ value }) => quoteWithin(kept.quote, value.slice(kept.words.at(-1)?.length)))];
}
