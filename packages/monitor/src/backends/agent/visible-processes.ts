import { existsSync } from "node:fs";
import { AGENTS, type Agent, type Conversation, type Processes, type VisibleProcess } from "@lifesign/agents";
import { HOME_VARIABLE } from "@lifesign/internal/user-home";
import type { Identity, Probe, ProcessEntry } from "@lifesign/probe";
import { startTimeError } from "../../core/granted-tool.js";
import type { Parts } from "../../core/parts.js";
import { processesNamed } from "./passed-over.js";

/** The names of processes whose command line may be an agent's. Node names its process after its main thread. */
const RUNTIME = /^((node(js)?|bun)[\d.]*|(node-)?MainThread)$/;

const mayBe = (agent: Agent, name: string) =>
  RUNTIME.test(name) || agent.recognise({ name, command: null }) !== undefined;

/** One look at this machine's processes, for the adapters. It lists them at most once, and only if one asks. */
export class VisibleProcesses {
  readonly #probe: Probe;
  readonly #stateFolder: string;
  readonly #seen = new Map<number, { identity: Identity; visible: VisibleProcess }>();
  #candidates: ProcessEntry[] | undefined;
  #startTimeError: number | undefined;

  constructor({ probe, home }: Parts<"probe" | "home">) {
    this.#probe = probe;
    this.#stateFolder = home;
  }

  /** The processes as the agent with this store sees them. */
  forAgent(agent: Agent, home: string): Processes {
    const usesStore = ({ environment }: VisibleProcess) => {
      const env = environment();
      return env?.[HOME_VARIABLE] !== undefined && agent.home(env) === home;
    };
    return {
      pidNamespace: this.#probe.scope.pidNamespace,
      withPid: (pid) => {
        const found = this.#probe.identify(pid);
        return found.verdict === "alive" ? this.#describe(found.identity) : undefined;
      },
      ofAgent: () => {
        if (!existsSync(home)) return [];
        const named = this.#list().filter(({ name }) => mayBe(agent, name));
        const described = named.flatMap(({ identity }) => this.#describe(identity) ?? []);
        return described.filter((one) => agent.recognise(one) && usesStore(one));
      },
    };
  }

  /** A process that an adapter has been shown. */
  get(pid: number | undefined) {
    return pid === undefined ? undefined : this.#seen.get(pid);
  }

  /** The process that shows a shared server's conversation in a terminal, if the adapter can tell. */
  clientOf(agent: Agent, conversation: Conversation, typing: boolean): Identity | undefined {
    return this.get(agent.findClient?.(conversation, this.forAgent(agent, conversation.home), typing))?.identity;
  }

  #list(): ProcessEntry[] {
    const answers = new Map<string, boolean>();
    const test = (name: string) => {
      if (!answers.has(name))
        answers.set(
          name,
          AGENTS.some((agent) => mayBe(agent, name)),
        );
      return answers.get(name) === true;
    };
    this.#candidates ??= processesNamed(this.#probe, this.#stateFolder, test);
    return this.#candidates;
  }

  #describe(identity: Identity): VisibleProcess | undefined {
    const probe = this.#probe;
    const known = this.#seen.get(identity.pid);
    if (known) return known.visible;
    const description = probe.describe(identity);
    if (!description) return undefined;
    this.#startTimeError ??= startTimeError(probe);
    let env: Record<string, string> | undefined;
    const visible: VisibleProcess = {
      ...description,
      pid: identity.pid,
      start: identity.start,
      startedAt: description.startedAt && Math.floor(description.startedAt + this.#startTimeError),
      environment: () => (env ??= probe.environment(identity)),
      openFiles: () => probe.openFiles(identity) ?? [],
    };
    this.#seen.set(identity.pid, { identity, visible });
    return visible;
  }
}
