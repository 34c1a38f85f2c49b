import type { Session } from "@lifesign/client";
import { labelText, typedCommand } from "@lifesign/format";

const lastPart = (path: string) => path.split("/").findLast(Boolean) ?? path;

export function sessionName(session: Session): string {
  const { command, id } = session;
  const program = command?.[0] === "/bin/sh" ? typedCommand(command).trim().split(/\s/, 1)[0] : command?.[0];
  return labelText(session) ?? (program ? lastPart(program) : id);
}

export function projectName(project: string | null): string {
  if (!project) return "No project";
  return project.startsWith("/") ? lastPart(project) : project;
}
