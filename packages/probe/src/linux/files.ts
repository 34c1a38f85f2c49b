import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { errnoOf } from "../errors.js";

/** A read's value or its errno. In /proc a failed read is everyday evidence, which each caller must weigh. */
export type Attempt<T> = { value: T; errno?: undefined } | { value?: undefined; errno: string };

function attempt<T>(read: () => T): Attempt<T> {
  try {
    return { value: read() };
  } catch (error) {
    return { errno: errnoOf(error) };
  }
}

/** Given as text, the encoding makes Node build an object of options at every call. */
const UTF8 = { encoding: "utf8" } as const;

export const readText = (path: string) => attempt(() => readFileSync(path, UTF8));
export const readLink = (path: string) => attempt(() => readlinkSync(path));
export const readPids = (path: string) =>
  attempt(() =>
    readdirSync(path)
      .filter((name) => /^\d+$/.test(name))
      .map(Number),
  );

/** ESRCH comes when the process goes between the open and the read. */
export const isMissing = (errno: string) => errno === "ENOENT" || errno === "ESRCH";
export const isDenied = (errno: string) => errno === "EACCES" || errno === "EPERM";
