import { pathToFileURL } from "node:url";
import { daemonFiles, writePrivately } from "./files.js";
import { type FindOptions, localClient } from "./find.js";

/**
 * Gives the URL of a private file that signs one browser in to the dashboard. Hand a browser that, and not the address
 * that it leads to: any user can read a process's arguments.
 */
export async function writeSignInPage({
  allowInput,
  ...options
}: FindOptions & { allowInput?: boolean } = {}): Promise<string> {
  const { url } = await localClient(options).createSignInCode({ allowInput });
  const { signInPage } = daemonFiles(options);
  writePrivately(
    signInPage,
    `<!doctype html><title>lifesign</title><meta http-equiv="refresh" content="0;url=${url}"><a href="${url}">Open lifesign</a>\n`,
  );
  return pathToFileURL(signInPage).href;
}
