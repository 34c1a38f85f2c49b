// The process table of a system that is asked through the probe's program. Each run costs milliseconds, so it batches.
import { listenersReachedAt } from "../listeners.js";
import { type Lookup, type ProcessTable, type Row, unknown } from "../system.js";
import type { Scope, Unknown } from "../types.js";
import type { Answer, Facts, ProbeProgram, Refusal } from "./program.js";

const isUnknown = (answer: object): answer is Unknown => "verdict" in answer;

function refused(pid: number, { error, code }: Refusal): Unknown {
  return error === "denied"
    ? unknown("hidden", `the system hides PID ${pid} from this user`)
    : unknown("probe-failed", `asking the system about PID ${pid} failed with error ${code}`);
}

function toLookup(scope: Scope, answer: Answer<"processes"> | Unknown): Lookup {
  if (isUnknown(answer)) return answer;
  if (answer.error) return answer.error === "missing" ? { verdict: "missing" } : refused(answer.pid, answer);
  const { pid, start, parent, group, session, name, paused, zombie } = answer;
  const entry = {
    identity: { ...scope, pid, start },
    parentPid: parent,
    groupId: group,
    sessionId: session < 0 ? null : session,
    name,
    paused,
  };
  return { verdict: "found", entry, zombie };
}

export function openTable(program: ProbeProgram, scope: Scope, canBeParent: ProcessTable["canBeParent"]): ProcessTable {
  /** Inside `atOneMoment`, the answers about every process, by query. */
  let held: Map<keyof Facts, unknown> | undefined;

  function ask<Query extends keyof Facts>(query: Query, pids?: readonly number[]) {
    if (!held || (query !== "processes" && query !== "launches")) return program.ask(query, pids);
    if (!held.has(query)) held.set(query, program.ask(query));
    return held.get(query) as Map<number, Answer<Query>> | Unknown;
  }

  /** Asks about the batch at the first look. A process that the batch lacks is asked about alone. */
  function batch<Query extends keyof Facts>(query: Query, pids?: readonly number[]) {
    let answers: Map<number, Answer<Query>> | Unknown | undefined;
    return (pid: number): Answer<Query> | Unknown => {
      answers ??= ask(query, pids);
      const source = answers instanceof Map && !answers.has(pid) ? program.ask(query, [pid]) : answers;
      if (!(source instanceof Map)) return source;
      return source.get(pid) ?? unknown("probe-failed", `the probe's program said nothing of PID ${pid}`);
    };
  }

  function factsOf<Query extends keyof Facts>(answer: Answer<Query> | Unknown): Facts[Query] | undefined {
    return isUnknown(answer) || answer.error ? undefined : answer;
  }
  const askOne = <Query extends keyof Facts>(query: Query, pid: number) => factsOf<Query>(batch(query, [pid])(pid));

  function list(): Map<number, Row> | Unknown {
    const answers = ask("processes");
    if (!(answers instanceof Map)) return answers;
    const rows = new Map<number, Row>();
    for (const [pid, answer] of answers) {
      const row = toLookup(scope, answer);
      if (row.verdict === "found") rows.set(pid, row);
    }
    return rows;
  }

  return {
    list,
    canBeParent,
    atOneMoment(look) {
      if (held) return look();
      held = new Map();
      try {
        return look();
      } finally {
        held = undefined;
      }
    },
    reader(pids) {
      const read = batch("processes", pids);
      return (pid) => toLookup(scope, read(pid));
    },
    environments(pids) {
      const read = batch("launches", pids);
      return (pid) => {
        const answer = read(pid);
        if (isUnknown(answer)) return answer;
        if (answer.error) return answer.error === "failed" ? refused(pid, answer) : undefined;
        return answer.environment ?? undefined;
      };
    },
    usage(pids) {
      const read = batch("usage", pids);
      return (pid) => {
        const usage = factsOf<"usage">(read(pid));
        return usage && { cpuMs: usage.cpuMs, memoryBytes: usage.memoryBytes };
      };
    },
    ports(pids, address) {
      // Another process's socket can outrank one of theirs at an address.
      const answers = ask("listeners", address === undefined ? pids : undefined);
      if (!(answers instanceof Map)) return () => answers;
      const all = [...answers.values()].flatMap((answer) => (answer.error ? [] : answer.listeners));
      const reached = new Set(listenersReachedAt(all, address));
      return (pid) => {
        const answer = answers.get(pid);
        if (!answer || answer.error === "missing") return [];
        if (answer.error) return refused(pid, answer);
        return answer.listeners.filter((listener) => reached.has(listener)).map(({ port }) => port);
      };
    },
    describe({ name, identity: { pid } }) {
      const { command = null, cwd = null } = askOne("launches", pid) ?? {};
      return { name, command, cwd, startedAt: askOne("processes", pid)?.startedAt ?? null };
    },
    named(test, skip) {
      const rows = list();
      if (!(rows instanceof Map)) return [];
      return [...rows].filter(([pid, { entry }]) => !skip?.has(pid) && test(entry.name, pid)).map(([, row]) => row);
    },
    childPids(pid) {
      const rows = list();
      return rows instanceof Map
        ? [...rows].filter(([, { entry }]) => entry.parentPid === pid).map(([child]) => child)
        : undefined;
    },
    openFiles: (pid) => askOne("files", pid)?.paths,
    terminal(pid) {
      const facts = askOne("terminals", pid);
      return facts && (facts.terminal ? { ...facts.terminal, isInput: facts.terminal.path !== null } : null);
    },
  };
}
