import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Identity, Probe } from "@lifesign/probe";
import { platform } from "../platform/current.js";
import { signalAll, signalMain } from "../processes/stop-tree.js";
import type { TreeView } from "../processes/tree.js";
import type { Output } from "./output.js";

export type Exit = { code: number; signal: null } | { code: null; signal: number };

/** `child` is absent for a command that another thread spawned. */
export type Spawned =
  | { errno: number; child?: undefined }
  | { identity: Identity; exited: Promise<Exit>; unrestored: string[]; child?: ChildProcess };

export function exitOf(child: ChildProcess): Promise<Exit> {
  return new Promise((resolve) => {
    child.once("exit", (code, name) =>
      // On Windows, Node ends a child with exit code 1 whatever signal it is asked for, and then names that signal.
      resolve(
        name && platform.hasSignals
          ? { code: null, signal: constants.signals[name] }
          : { code: code ?? 1, signal: null },
      ),
    );
  });
}

/** A command that has started, as its parent sees it. */
export interface Command {
  identity: Identity;
  output: Output;
  tree: TreeView;
  exited: Promise<Exit>;
  /** Signals the command or its group directly, for when the tree cannot be listed. False if no process was there. */
  signal(signal: NodeJS.Signals | 0): boolean;
}

/** A command's processes. When they cannot be listed, it falls back on what its parent knows. */
export class CommandProcesses {
  #lastSeen: Identity[] = [];
  #reaped = false;
  #justReaped = false;

  constructor(
    private readonly probe: Probe,
    private readonly command: Command,
  ) {}

  noteReaped(): void {
    this.#reaped = true;
    this.#justReaped = true;
  }

  whatIsLeft(): "command" | "others" | "nothing" {
    const tree = this.#list();
    if (tree.verdict === "unknown") {
      if (!this.#reaped) return "command";
      const known = this.probe.checkAll(this.#lastSeen).some(({ verdict }) => verdict !== "gone");
      return known || this.command.signal(0) ? "others" : "nothing";
    }
    if (!this.#reaped && this.#lastSeen.some(({ pid }) => pid === this.command.identity.pid)) return "command";
    return tree.members.length + tree.doubtful.length > 0 ? "others" : "nothing";
  }

  signal(signal: NodeJS.Signals): void {
    const tree = this.#list();
    if (tree.verdict === "listed") signalAll(this.probe, tree.members, signal);
    else if (this.command.signal(signal) && signal !== "SIGKILL") this.command.signal("SIGCONT");
  }

  /** Signals the command alone, and wakes the rest. False if it has exited, or cannot be told from the rest. */
  signalMain(signal: NodeJS.Signals): boolean {
    const tree = this.#list();
    return (
      !this.#reaped && tree.verdict === "listed" && signalMain(this.probe, tree.members, this.command.identity, signal)
    );
  }

  #list() {
    // A session's id cannot go to another process while it has a member, so it holds just after its leader's end.
    const tree = this.command.tree.list({ trustSession: this.#justReaped });
    this.#justReaped = false;
    if (tree.verdict === "listed") this.#lastSeen = tree.members.map(({ identity }) => identity);
    return tree;
  }
}
