import type { Monitor, Session } from "@lifesign/monitor";
import { digestsOf } from "./digest.js";
import { identityOf } from "./locate.js";
import { allNeedsOf, type Project, type Service } from "./project.js";

/** A session that was started as a service, as its tags describe it. The file is not needed for this. */
export interface Member {
  file: string;
  service: string;
  instanceOf: string | undefined;
  needs: string[];
  definition: string | undefined;
  variables: string | undefined;
  session: Session;
}

export function tagsFor(key: Buffer, project: Project, service: Service): Record<string, string> {
  const { definition, variables } = digestsOf(key, service);
  const needs = allNeedsOf(project, service).join(",");
  const { name, instanceOf } = service;
  return {
    file: project.file,
    service: name,
    digest: `${definition}.${variables}`,
    ...(needs && { needs }),
    ...(instanceOf && { instanceOf }),
  };
}

export function memberOf(session: Session): Member | undefined {
  const { file, service, digest, needs, instanceOf } = session.tags ?? {};
  if (!file || !service || !digest) return undefined;
  const [definition, variables] = digest.split(".");
  return { file, service, instanceOf, needs: needs?.split(",") ?? [], definition, variables, session };
}

export const isLive = ({ session }: Member) => session.state !== "ended";

/** The live and recently ended services of one project file, or of all. Live ones come first, then the newest. */
export async function membersOf(monitor: Monitor, file?: string, { all = false } = {}): Promise<Member[]> {
  const { sessions } = await monitor.list({ kind: "job", all });
  // Open failures lead a listing, and an old one must not stand for a service that has run since.
  const order = (a: Session, b: Session) =>
    Number(a.state === "ended") - Number(b.state === "ended") || Date.parse(b.createdAt) - Date.parse(a.createdAt);
  return sessions
    .sort(order)
    .flatMap((session) => memberOf(session) ?? [])
    .filter((member) => !file || identityOf(member.file) === identityOf(file));
}

export async function liveMembersOf(monitor: Monitor, file?: string): Promise<Member[]> {
  return (await membersOf(monitor, file)).filter(isLive);
}
