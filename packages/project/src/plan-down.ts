import { dirname, sep } from "node:path";
import type { Monitor } from "@lifesign/monitor";
import { findProjectFile, identityOf, settledPath } from "./locate.js";
import { isLive, type Member, membersOf } from "./members.js";
import { type Plan, stopsOf } from "./plan.js";
import { reach, withInstances } from "./project.js";
import { serviceNamesIfReadable } from "./read/service-names.js";
import { requireKnown } from "./suggest.js";

const filesOf = (members: Member[]) => [...new Set(members.map(({ file }) => file))];

/** The live services that a path stands for, the files that may define them, and the files for the plan to name. */
function findTargets(path: string, members: Member[]) {
  const found = findProjectFile(path, filesOf(members));
  const folder = dirname(found);
  const wholeFolder = settledPath(path) !== found;
  const isFound = (file: string) => identityOf(file) === identityOf(found);
  const allLive = members.filter(isLive);
  const live = allLive.filter(({ file }) => (wholeFolder ? dirname(file) === folder : isFound(file)));
  const liveFiles = filesOf(live);
  const others = liveFiles.filter((file) => !isFound(file));
  const [file = found, ...otherFiles] = liveFiles.some(isFound) ? [found, ...others] : others;
  const filesBelow = wholeFolder ? filesOf(allLive).filter((file) => dirname(file).startsWith(folder + sep)) : [];
  const files = { file, ...(otherFiles.length > 0 && { otherFiles }), ...(filesBelow.length > 0 && { filesBelow }) };
  return { live, definingFiles: [found, ...others], files };
}

/**
 * What it takes to stop every service, or only those named and what needs them. It goes by what runs, so the file may
 * be broken or gone. `path` is as for `findProjectFile`. A folder stands for every project file in it.
 */
export async function planDown(
  monitor: Monitor,
  path = ".",
  { services: asked = [] }: { services?: readonly string[] } = {},
): Promise<Plan> {
  const { live, definingFiles, files } = findTargets(path, await membersOf(monitor));
  const named = withInstances(
    asked,
    live.map(({ service, instanceOf }) => ({ name: service, instanceOf })),
  );
  if (named.length === 0) return { ...files, changes: stopsOf(live, () => "the project goes down") };

  const defined = await Promise.all(definingFiles.map(serviceNamesIfReadable));
  requireKnown(files.file, named, [...new Set([...live.map(({ service }) => service), ...defined.flat()])]);
  const chosen = reach(named, (name) => live.filter(({ needs }) => needs.includes(name)).map(({ service }) => service));
  const reason = ({ service }: Member) => (named.includes(service) ? "it was named" : "it needs a service that stops");
  return {
    ...files,
    changes: stopsOf(
      live.filter(({ service }) => chosen.has(service)),
      reason,
    ),
  };
}
