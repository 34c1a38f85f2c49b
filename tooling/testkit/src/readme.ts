import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { cleanEnvironment, scratchFolder } from "./scratch.js";

/**
 * Runs the first `js` block of a package's README against the built package, in an empty project.
 * `promised` is the first `text` block: what the README says that the example prints.
 * `installed` names the package's dependencies that the example imports too.
 */
export async function runReadmeExample(
  readme: URL,
  installed: string[] = [],
): Promise<{ printed: string; promised: string }> {
  const text = readFileSync(readme, "utf8");
  const block = (language: string) => {
    const body = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "ms").exec(text)?.[1];
    if (body === undefined) throw new Error(`${readme} has no ${language} block.`);
    return body;
  };
  const root = dirname(fileURLToPath(readme));
  const { name } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { name: string };
  const project = scratchFolder();
  for (const each of [name, ...installed]) {
    const link = join(project, "node_modules", each);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(each === name ? root : join(root, "node_modules", each), link);
  }
  writeFileSync(join(project, "example.mjs"), block("js"));
  const options = { cwd: project, env: cleanEnvironment(project) };
  const { stdout } = await promisify(execFile)(process.execPath, ["example.mjs"], options);
  return { printed: stdout, promised: block("text") };
}
