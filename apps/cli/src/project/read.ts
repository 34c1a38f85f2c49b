import { findProjectFile, type Project, readProject } from "@lifesign/project";
import { tell } from "../output.js";
import type { ProjectFlags } from "./flags.js";

export const tellSlowPipe = (path: string) => tell(`Waiting for ${path}, which is a named pipe, to be served.`);

export function readChosenProject({ file, env }: Pick<ProjectFlags, "file" | "env">): Promise<Project> {
  return readProject(findProjectFile(file), { overrides: env, onSlowPipe: tellSlowPipe });
}
