import type { Session } from "@lifesign/client";

const lastPart = (path: string) => path.split("/").findLast(Boolean) ?? path;

export function sessionName({ name, agent, command, id }: Session): string {
  return name ?? agent ?? (command?.[0] ? lastPart(command[0]) : id);
}

export function projectName(project: string | null): string {
  if (!project) return "No project";
  return project.startsWith("/") ? lastPart(project) : project;
}
