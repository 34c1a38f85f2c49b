// The promises that the self-test tries, each on real jobs.
import { join } from "node:path";
import { SupervisorError } from "@lifesign/supervisor";
import { type Diagnosis, ok, warning } from "../../core/diagnosis.js";
import { expectEqual, LINGER, type TestBed } from "./test-bed.js";

const LARGE_WRITE_BYTES = 1024 * 1024;
const HANDOVER_MS = 1000;
const print = (label: string, expression: string) => `console.log('<${label}=' + (${expression}) + '>');`;

async function identity(bed: TestBed): Promise<Diagnosis> {
  const { probe } = bed;
  const job = await bed.start(print("pid", "process.pid") + LINGER);
  expectEqual("the recorded PID", job.process.pid, Number(await bed.printed(job, "pid")));
  expectEqual("a running job", probe.check(job.process), { verdict: "alive", paused: false, verified: true });
  const earlier = { ...job.process, start: String(BigInt(job.process.start ?? 1) - 1n) };
  expectEqual("an earlier holder of its PID", probe.check(earlier), { verdict: "gone", proof: "pid-reused" });
  expectEqual("its arguments", probe.describe(job.process)?.command?.slice(1), job.command.slice(1));
  expectEqual("its mark", probe.environment(job.process)?.LIFESIGN_JOB, job.id);
  expectEqual("its parent", probe.ancestors(job.process.pid)[0]?.identity, job.keeper);
  await bed.stop(job);
  await bed.gone("the stopped job", job.process);
  return ok("a process is told from another with its PID, and its arguments, mark and parent are read");
}

async function exitCodes(bed: TestBed): Promise<Diagnosis> {
  const resultOf = async (script: string) => {
    const { code, signal } = (await bed.end(await bed.start(script)))?.exit ?? {};
    return { code, signal };
  };
  for (const code of [0, 255])
    expectEqual("the result", await resultOf(`process.exit(${code})`), { code, signal: null });
  // Windows has no signals.
  if (process.platform !== "win32") {
    const killed = await resultOf("process.kill(process.pid, 'SIGKILL')");
    expectEqual("the result of a killed job", killed, { code: null, signal: "SIGKILL" });
  }
  const refusal = await bed.start("", { command: [join(bed.folder, "missing")] }).catch((error: unknown) => {
    if (error instanceof SupervisorError) return error.startError?.code ?? error.message;
    throw error;
  });
  expectEqual("the start of a missing program", refusal, "ENOENT");
  return ok("each end is recorded as it happened, and a missing program is a failure to start");
}

async function largeWrite(bed: TestBed): Promise<Diagnosis> {
  const write = (stream: string, letter: string) =>
    `process.${stream}.write('${letter}'.repeat(${LARGE_WRITE_BYTES}));`;
  const job = await bed.start(write("stdout", "o") + write("stderr", "e"));
  const report = await bed.end(job);
  const sizes = [(await bed.output(job, "stdout")).length, (await bed.output(job, "stderr")).length];
  expectEqual("the bytes in the log", sizes, [LARGE_WRITE_BYTES, LARGE_WRITE_BYTES]);
  expectEqual("outputHeldOpen", report?.outputHeldOpen, false);
  return ok("one write of 1 MiB to each stream arrives whole, and the streams end");
}

async function input(bed: TestBed): Promise<Diagnosis> {
  const count = `let n = 0; process.stdin.on('data', (d) => { n += d.length }).on('end', () => { ${print("count", "n")} });`;
  const job = await bed.start(count, { stdin: true });
  bed.awaited = "the job to take its input";
  await bed.send(job, "x".repeat(100_000), { eof: true });
  expectEqual("the bytes that the job read", await bed.printed(job, "count"), "100000");
  return ok("what is sent arrives whole, and the input ends");
}

async function timeout(bed: TestBed): Promise<Diagnosis> {
  const job = await bed.start(`process.on('SIGTERM', () => {}); ${LINGER}`, { timeoutMs: 700 });
  expectEqual("the cause of the stop", (await bed.end(job))?.stop?.cause, "timeout");
  return ok("a job that runs too long is ended, by force if it must be");
}

async function escapingChild(bed: TestBed): Promise<Diagnosis> {
  const native = bed.keeper === "native";
  // Each script runs its first argument in a new session, and passes the rest on.
  const detach = (options: string) =>
    `const child = require('child_process').spawn(process.execPath, ['-e', ...process.argv.slice(1)], { detached: true, windowsHide: true, ${options} });`;
  const command = `${detach("stdio: ['ignore', 'pipe', 'ignore']")} child.stdout.pipe(process.stdout); child.on('close', () => { ${print("orphaning", "true")} }); ${LINGER}`;
  // The middle one lingers, because on macOS a daemon that leaves before the keeper has looked is allowed to escape.
  const middle = `${native ? "delete process.env.LIFESIGN_JOB;" : ""} ${detach("stdio: 'ignore'")} child.unref(); ${print("child", "child.pid")} setTimeout(() => {}, ${HANDOVER_MS});`;
  const job = await bed.start("", { command: [process.execPath, "-e", command, middle, LINGER] });
  const child = bed.identify(Number(await bed.printed(job, "child")));
  try {
    await bed.printed(job, "orphaning");
    await bed.stop(job);
    expectEqual("the child after the stop", bed.probe.check(child).verdict, "gone");
  } finally {
    bed.probe.signal(child, "SIGKILL");
  }
  return ok(
    `a stop ends a child that has left its parent${native ? ", its session and its mark" : " and its session"}`,
  );
}

async function terminal(bed: TestBed): Promise<Diagnosis> {
  if (bed.keeper === "portable") return warning("Not tried, since the portable keeper gives no terminals.");
  const size = print("size", "process.stdout.columns + 'x' + process.stdout.rows");
  const echo = `process.stdin.once('data', (d) => { ${print("line", "String(d).trim()")} process.stdin.destroy(); });`;
  const job = await bed.start(echo + size, { tty: true, size: { columns: 91, rows: 27 } });
  expectEqual("the terminal's size", await bed.printed(job, "size"), "91x27");
  await bed.send(job, "hello\r");
  expectEqual("the line that the job read", await bed.printed(job, "line"), "hello");
  expectEqual("the exit code", (await bed.end(job))?.exit?.code, 0);
  return ok("a job gets a terminal of the size asked for, and reads what is typed");
}

async function killedKeeper(bed: TestBed): Promise<Diagnosis> {
  const job = await bed.start(print("pid", "process.pid") + LINGER);
  await bed.printed(job, "pid");
  expectEqual("the kill", bed.probe.signal(job.keeper, "SIGKILL"), { verdict: "sent" });
  await bed.gone("the keeper", job.keeper);
  expectEqual("the job without its keeper", bed.supervisor.observe(job).presence, "present");
  await bed.stop(job);
  const { presence, report } = bed.supervisor.observe(job);
  expectEqual("the stopped job", { presence, exit: report?.exit }, { presence: "absent", exit: null });
  return ok("its job is still found and can be stopped, and no exit code is made up");
}

async function resources(bed: TestBed): Promise<Diagnosis> {
  const listen = `const server = require('net').createServer().listen(0, '127.0.0.1', () => { ${print("port", "server.address().port")} }).unref();`;
  const job = await bed.start(listen + LINGER);
  const port = Number(await bed.printed(job, "port"));
  expectEqual("its ports", bed.probe.ports([job.process], "127.0.0.1"), [[port]]);
  const [usage] = bed.probe.usage([job.process]);
  const isPlausible = usage && usage.memoryBytes > 1024 * 1024 && usage.cpuMs < 60_000;
  if (!isPlausible) expectEqual("its usage", usage, "some megabytes, and a moment of CPU time");
  return ok("a job's listening port, memory and CPU time are read");
}

export const CHECKS: Record<string, (bed: TestBed) => Promise<Diagnosis>> = {
  identity,
  "exit codes": exitCodes,
  "large write": largeWrite,
  input,
  timeout,
  "escaping child": escapingChild,
  terminal,
  "killed keeper": killedKeeper,
  resources,
};
