import { lastPart } from "./path.js";

/** The fields that tell agents apart. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface AgentFields {
  name: string | null;
  agent: string | null;
  title: string | null;
  project: string | null;
  repository: string | null;
  branch: string | null;
}

/** The repository and the branch, as in "shop/cart". With no branch, a linked work tree's folder stands in. */
export function placeText({
  project,
  repository,
  branch,
}: Pick<AgentFields, "project" | "repository" | "branch">): string | null {
  if (!repository) return null;
  const part = branch ?? (project && project !== repository ? lastPart(project) : null);
  return `${lastPart(repository).replace(/\.git$/, "")}${part ? `/${part}` : ""}`;
}

/** What a person knows a session by: its name or, for an agent, its title, its place or its kind. */
export function labelText(session: AgentFields): string | null {
  return session.name ?? (session.agent && (session.title ?? placeText(session) ?? session.agent));
}

const WANTS: Partial<Record<string, string>> = { command: "wants to run", edit: "wants to edit", tool: "wants to use" };

/** "wants to run: sh migrate.sh", "asks: Which one?". Null unless it is known what the session asks. */
export function askingText({
  asking,
  askingKind,
}: {
  asking: string | null;
  askingKind: string | null;
}): string | null {
  return asking ? `${WANTS[askingKind ?? ""] ?? "asks"}: ${asking}` : null;
}

/** Whether a job's prompt names a password, so that what is typed for it should be hidden. */
export function asksForSecret({ agent, asking }: { agent: string | null; asking: string | null }): boolean {
  return !agent && /pass(word|phrase|code)/i.test(asking ?? "");
}
