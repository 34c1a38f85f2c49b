import { resolve } from "node:path";
import { runProgram, type Unknown, unknown } from "../program.js";
import { absent, type Sighting, type Source, type SourceContext, type Target } from "../source.js";
import { boundProcess, noKnownProcess, sightPid, sightProcess, stopServer } from "./process.js";

type Row = { pid: number; name: string; dead: boolean };

const ROW = /^\t(\d+)\.([^\t]*)\t(?:.*\t)?\(([^\t]*)\)\r?$/gm;

/** A GNU screen session, by its name or as PID.NAME. It lasts as long as its own server process. */
export const screen: Source = {
  name: "screen",
  local: true,
  locate: ({ SCREENDIR }, given = SCREENDIR) => (given ? resolve(given) : ""),

  async look(targets, context) {
    const rows = targets.every(boundProcess) ? [] : await list(targets[0]?.server, context);
    if (!Array.isArray(rows) && !targets.some(boundProcess)) return rows;
    return targets.map((target) => {
      const server = boundProcess(target);
      if (server) return sightProcess(context.probe, server, `screen session ${target.name}`);
      return Array.isArray(rows) ? firstSighting(target, rows, context) : rows;
    });
  },

  async stop(target, context) {
    const server = boundProcess(target);
    return server ? stopServer(server, context) : noKnownProcess(target);
  },
};

async function list(folder: string | undefined, context: SourceContext): Promise<Row[] | Unknown> {
  const env = { ...context.env, SCREENDIR: folder || undefined };
  const reply = await runProgram("screen", ["-ls"], { ...context, env });
  if (reply.verdict === "unknown") return reply;
  // The exit code says nothing: it differs between versions, and is 1 both for no sessions and for errors.
  if (!/^(No Sockets found in|\d+ Sockets? in) /m.test(reply.stdout)) return unknown(reply.failureDetail);
  return [...reply.stdout.matchAll(ROW)].map(([, pid, name = "", state = ""]) => {
    return { pid: Number(pid), name, dead: /^(Dead|Removed)/.test(state) };
  });
}

function firstSighting({ name }: Target, rows: Row[], { probe }: SourceContext): Sighting {
  const matches = rows.filter((row) => !row.dead && (row.name === name || `${row.pid}.${row.name}` === name));
  const [row] = matches;
  if (!row) return absent(`screen has no live session named ${name}`);
  if (matches.length > 1) {
    return unknown(`several screen sessions have that name: ${matches.map(({ pid }) => `${pid}.${name}`).join(", ")}`);
  }
  const sighting = sightPid(probe, row.pid, undefined, `screen session ${name}`);
  if (sighting.verdict === "unknown") return sighting;
  if (!sighting.process || !/(^|\/)screen[^/]*$/i.test(sighting.command?.[0] ?? "")) {
    return unknown(`screen lists ${row.pid}.${row.name}, but its server is not among the processes here`);
  }
  const tree = probe.tree({ roots: [sighting.process] });
  const window = tree.verdict === "listed" ? tree.members.find(({ parentPid }) => parentPid === row.pid) : undefined;
  return { ...sighting, command: (window && probe.describe(window.identity)?.command) ?? undefined };
}
