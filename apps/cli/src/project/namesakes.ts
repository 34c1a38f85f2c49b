import { findProjectFile, findRenamed } from "@lifesign/project";
import type { Command } from "commander";
import { UsageError } from "../exit.js";
import { withMonitor } from "../open.js";

async function firstRenamed(refs: string[]): Promise<{ ref: string; name: string } | undefined> {
  try {
    const file = findProjectFile();
    return await withMonitor(async (monitor) => {
      for (const ref of refs) {
        const name = await findRenamed(monitor, file, ref);
        if (name) return { ref, name };
      }
      return undefined;
    });
  } catch (error) {
    // There is no project here, or the command itself is about to meet the same fault, and knows what to do with it.
    if (error instanceof Error && "code" in error) return undefined;
    throw error;
  }
}

/** With two checkouts of one project up, `restart web` in the second must not restart the first's server. */
export async function refuseNamesakes({ registeredArguments, processedArgs }: Command): Promise<void> {
  if (registeredArguments[0]?.name() !== "ref") return;
  const refs: string[] = [processedArgs[0] ?? []].flat();
  const found = refs.length > 0 && (await firstRenamed(refs));
  if (!found) return;
  throw new UsageError(
    `This project's ${found.ref} is named ${found.name}, since another session held its name. Give ${found.name}, or the other's id.`,
  );
}
