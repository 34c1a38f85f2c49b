export type Environment = Record<string, string | undefined>;

/** The source could not be asked. `detail` is a clause for a person. */
export type Unknown = { verdict: "unknown"; detail: string };

export const unknown = (detail: string): Unknown => ({ verdict: "unknown", detail });

/** How another tool's program is run. */
export interface CallOptions {
  env: Environment;
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Its standard input. */
  input?: string;
  /** Caches the replies of programs during one listing, so that none runs twice. Pass it on unchanged. */
  asked?: Map<string, unknown>;
}

/** The output of a program that ran. `failureDetail` is a clause that says why it failed, for when `ok` is false. */
export type Reply = { verdict: "replied"; ok: boolean; stdout: string; stderr: string; failureDetail: string };

export const DEFAULT_TIMEOUT_MS = 3000;
const MAX_REPLY_BYTES = 32 * 1024 * 1024;
const MAX_QUOTED_LENGTH = 300;

/** Runs another tool, without a shell. Rejects only when `signal` aborts. */
export function runProgram(program: string, args: string[], options: CallOptions): Promise<Reply | Unknown> {
  const question = JSON.stringify([program, args, options.env]);
  const reply = (options.asked?.get(question) as Promise<Reply | Unknown> | undefined) ?? run(program, args, options);
  options.asked?.set(question, reply);
  return reply;
}

async function run(program: string, args: string[], options: CallOptions): Promise<Reply | Unknown> {
  const { env, signal, input, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { execa } = await import("execa");
  signal?.throwIfAborted();
  const child = execa(program, args, {
    env,
    extendEnv: false,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    reject: false,
    windowsHide: true,
    maxBuffer: MAX_REPLY_BYTES,
  });
  let abandoned = false;
  // A tmux client hands its pipes to the server, so they stay open after the kill for as long as the server hangs.
  const abandon = () => {
    abandoned = true;
    child.kill("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const timer = setTimeout(abandon, timeoutMs);
  signal?.addEventListener("abort", abandon);
  const result = await child;
  clearTimeout(timer);
  signal?.removeEventListener("abort", abandon);
  signal?.throwIfAborted();

  if (abandoned) return unknown(`${program} did not answer within ${timeoutMs / 1000} s`);
  if (result.code === "ENOENT") return unknown(`${program} is not on the PATH`);
  if (result.isMaxBuffer) return unknown(`${program} printed more than ${MAX_REPLY_BYTES / 2 ** 20} MiB`);
  if (result.exitCode === undefined) return unknown(`${program} failed with ${result.signal ?? result.code}`);
  const { exitCode, stdout, stderr } = result;
  const said = (stderr.trim() || stdout.trim()).split(/\r?\n/, 1)[0]?.slice(0, MAX_QUOTED_LENGTH);
  const failureDetail = said ? `${program} said "${said}"` : `${program} exited with ${exitCode}`;
  return { verdict: "replied", ok: exitCode === 0, stdout, stderr, failureDetail };
}

/** Runs a tool for its effect. Undefined means that it was done. */
export async function runForEffect(
  program: string,
  args: string[],
  options: CallOptions,
): Promise<Unknown | undefined> {
  const reply = await runProgram(program, args, options);
  if (reply.verdict === "unknown") return reply;
  return reply.ok ? undefined : unknown(reply.failureDetail);
}
