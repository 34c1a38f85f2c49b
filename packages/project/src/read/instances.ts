import type { Refuse } from "./order.js";
import type { ServiceEntry } from "./schema.js";

/** One job that an entry of the file stands for. */
export interface Instance {
  /** The entry's name, or `NAME.1`, `NAME.2` and so on if it sets `instances`. */
  name: string;
  entryName: string;
  entry: ServiceEntry;
  /** From 1. Undefined unless the entry sets `instances`. */
  number?: number;
  port: ServiceEntry["port"];
}

/** Instances with a fixed port count up from it. */
export function instancesOf(entries: Record<string, ServiceEntry>, refuse: Refuse): Instance[] {
  return Object.entries(entries).flatMap(([entryName, entry]): Instance[] => {
    const { instances, port } = entry;
    if (instances === undefined) return [{ name: entryName, entryName, entry, port }];
    const refuseCount = (problem: string) => refuse(["services", entryName, "instances"], problem);
    if (typeof port === "number" && port + instances - 1 > 65_535) throw refuseCount("needs ports above 65535");
    return Array.from({ length: instances }, (_, index) => {
      const name = `${entryName}.${index + 1}`;
      if (Object.hasOwn(entries, name)) throw refuseCount(`makes ${name}, which is the name of another service`);
      return { name, entryName, entry, number: index + 1, port: typeof port === "number" ? port + index : port };
    });
  });
}
