import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode, ProjectError } from "./errors.js";
import type { Service } from "./project.js";

const keyPath = (home: string) => join(home, "project.key");

function unavailable(error: unknown, path: string): unknown {
  return hasCode(error)
    ? new ProjectError("DIGEST_KEY_UNAVAILABLE", `Cannot use ${path} (${error.code}), so nothing was changed.`)
    : error;
}

/** Undefined before the first start. */
export function readKey(home: string): Buffer | undefined {
  try {
    return readFileSync(keyPath(home));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw unavailable(error, keyPath(home));
  }
}

/** A link appears whole or not at all, and of two at once only one succeeds. */
export function ensureKey(home: string): Buffer {
  const path = keyPath(home);
  const draft = `${path}.${randomUUID()}`;
  try {
    if (existsSync(path)) return readFileSync(path);
    mkdirSync(home, { recursive: true, mode: 0o700 });
    writeFileSync(draft, randomBytes(32), { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw unavailable(error, path);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
  return readFileSync(path);
}

/** Digests are shown in JSON. Without the private key, nobody can test a guess at a secret against them. */
export function digestsOf(key: Buffer, { variables, ...definition }: Service) {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  // With name and folder in it, a digest does not show that two services share a secret.
  const digest = (value: unknown) =>
    createHmac("sha256", key)
      .update(JSON.stringify([definition.name, definition.options.cwd, value], sorted))
      .digest("hex")
      .slice(0, 32);
  return { definition: digest(definition), variables: digest(variables) };
}

/** The digests with which a service was started. */
export interface Digests {
  definition: string | undefined;
  variables: string | undefined;
}

/** How a service differs from what was started, as a clause. Undefined if it does not. */
export function differenceOf(started: Digests, service: Service, key: Buffer | undefined): string | undefined {
  if (!key) return "the key to its digest is gone";
  const { definition, variables } = digestsOf(key, service);
  if (started.definition !== definition) return "its definition changed";
  return started.variables === variables ? undefined : "its variables changed";
}
