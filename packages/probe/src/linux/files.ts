import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { errnoOf } from "../errors.js";

/** A read's value or its errno. Reads of /proc often fail, and each caller decides what a failure proves. */
export type ReadResult<T> = { value: T; errno?: undefined } | { value?: undefined; errno: string };

function tryRead<T>(read: () => T): ReadResult<T> {
  try {
    return { value: read() };
  } catch (error) {
    return { errno: errnoOf(error) };
  }
}

/** Shared, because Node builds a new options object at every call when the encoding is passed as a string. */
const UTF8 = { encoding: "utf8" } as const;

export const readText = (path: string) => tryRead(() => readFileSync(path, UTF8));
export const readLink = (path: string) => tryRead(() => readlinkSync(path));
export const readPids = (path: string) =>
  tryRead(() =>
    readdirSync(path)
      .filter((name) => /^\d+$/.test(name))
      .map(Number),
  );

/** ESRCH comes when the process goes between the open and the read. */
export const isMissing = (errno: string) => errno === "ENOENT" || errno === "ESRCH";
export const isDenied = (errno: string) => errno === "EACCES" || errno === "EPERM";
