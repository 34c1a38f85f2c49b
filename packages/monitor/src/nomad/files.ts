import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Cluster, Connection, Credentials } from "@lifesign/nomad";
import * as z from "zod/mini";
import type { Context } from "../context.js";
import { isSystemError } from "../errors.js";
import { writePrivately } from "../private-file.js";

const text = z.optional(z.string());
const credentialsSchema = z.object({
  ...{ token: text, httpAuth: text, caCert: text, caPath: text, clientCert: text, clientKey: text },
  ...{ tlsServerName: text, skipVerify: z.optional(z.boolean()) },
});

const accessSchema = z.object({ version: z.literal(1), credentials: credentialsSchema });

const nameOf = ({ address, region, namespace }: Cluster) =>
  createHash("sha256")
    .update(JSON.stringify([address, region, namespace]))
    .digest("hex");

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error) && error.code === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * The state folder's `nomad`. `jobs/ID` has a job's log. `owed/ID` says that its result or log is not home yet, and
 * names the file in `access` that lets the daemon and other shells fetch them. That file goes with the last such job.
 */
export class NomadFiles {
  readonly #root: string;

  constructor(private readonly context: Context) {
    this.#root = join(context.home, "nomad");
  }

  log = (id: string) => join(this.#root, "jobs", id, "log");
  lock = (id: string) => join(this.#root, "jobs", id, "lock");

  #names(folder: string): string[] {
    return (unlessMissing(() => readdirSync(join(this.#root, folder))) ?? []).filter((name) => /^\w+$/.test(name));
  }

  owed = () => this.#names("owed");
  isOwed = (id: string) => existsSync(join(this.#root, "owed", id));

  credentials(cluster: Cluster): Credentials | undefined {
    try {
      const stored = readFileSync(join(this.#root, "access", nameOf(cluster)), "utf8");
      return accessSchema.safeParse(JSON.parse(stored)).data?.credentials;
    } catch (error) {
      // Nomad then says whether it wants any.
      if (isSystemError(error) || error instanceof SyntaxError) return undefined;
      throw error;
    }
  }

  keepCredentials({ cluster, credentials }: Connection): void {
    writePrivately(join(this.#root, "access", nameOf(cluster)), JSON.stringify({ version: 1, credentials }));
  }

  /** Call it in a transaction of the store, which keeps `settle` from taking the credentials meanwhile. */
  owe(id: string, cluster: Cluster): void {
    writePrivately(join(this.#root, "owed", id), nameOf(cluster));
  }

  settle(id: string): void {
    this.context.store.transaction(() => {
      rmSync(join(this.#root, "owed", id), { force: true });
      const needed = this.owed().map((other) =>
        unlessMissing(() => readFileSync(join(this.#root, "owed", other), "utf8")),
      );
      for (const name of this.#names("access")) if (!needed.includes(name)) rmSync(join(this.#root, "access", name));
    });
  }

  erase(id: string): void {
    rmSync(join(this.#root, "jobs", id), { recursive: true, force: true, maxRetries: 3 });
    this.settle(id);
  }
}
