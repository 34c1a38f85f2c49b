// V8's compiled code, kept between runs. A cache suits one build on one Node, so none is published: each is made where it is used.
import { accessSync, constants, mkdirSync, readdirSync, readFileSync, rmSync, type Stats, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";

const DAY_MS = 86_400_000;
/** A cache holds the functions that have run so far, so it is saved again now and then to take in more. */
const TOP_UP_AFTER_MS = DAY_MS;
const UNUSED_AFTER_MS = 30 * DAY_MS;

/** For an installation that this user cannot write to. */
function userFolder(): string | undefined {
  const { XDG_CACHE_HOME = "", HOME = "" } = process.env;
  if (isAbsolute(XDG_CACHE_HOME)) return `${XDG_CACHE_HOME}/lifesign`;
  if (!isAbsolute(HOME)) return undefined;
  return process.platform === "darwin" ? `${HOME}/Library/Caches/lifesign` : `${HOME}/.cache/lifesign`;
}

const statOf = (path: string) => unlessSystemError(() => statSync(path, { throwIfNoEntry: false }));
/** A cache is code, so under sudo another user's must not run. */
const isOwn = (stats: Stats | undefined) => stats !== undefined && stats.uid === process.geteuid?.();

export class CodeCache {
  readonly data: Buffer | undefined;
  /** It is missing, or due to be topped up. */
  readonly due: boolean;

  constructor(
    private readonly folder: string,
    private readonly name: string,
  ) {
    let path = `${folder}/${name}`;
    let stats = statOf(path);
    const isFresh = () => stats !== undefined && Date.now() - stats.mtimeMs < TOP_UP_AFTER_MS;
    const user = isFresh() ? undefined : userFolder();
    const users = user ? statOf(`${user}/${name}`) : undefined;
    if (users && isOwn(users) && users.mtimeMs > (stats?.mtimeMs ?? 0)) [path, stats] = [`${user}/${name}`, users];
    this.data = stats && unlessSystemError(() => readFileSync(path));
    this.due = !isFresh();
  }

  save(compiled: () => Buffer): void {
    const user = userFolder();
    const saved = unlessSystemError(() => this.#saveIn(this.folder, 0o755, compiled));
    if (!saved && user && isOwn(statOf(process.env.HOME ?? "")))
      unlessSystemError(() => this.#saveIn(user, 0o700, compiled));
  }

  #saveIn(folder: string, mode: number, compiled: () => Buffer): true {
    mkdirSync(folder, { recursive: true, mode });
    accessSync(folder, constants.W_OK);
    // V8 trusts what it is given, so a file that a power cut had torn would crash every later start.
    writeAtomically(`${folder}/${this.name}`, compiled(), { mode: 0o644 });
    for (const other of readdirSync(folder).filter((name) => /\.v8(\.\d+\.draft)?$/.test(name))) {
      const changedAt = statOf(`${folder}/${other}`)?.mtimeMs ?? Date.now();
      if (Date.now() - changedAt > UNUSED_AFTER_MS) rmSync(`${folder}/${other}`, { force: true });
    }
    return true;
  }
}
