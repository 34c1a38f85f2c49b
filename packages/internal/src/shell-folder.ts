// Node knows the working folder only with its links resolved. A shell keeps the path that the user typed, in PWD.
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { unlessSystemError } from "./system-error.js";

const realPathOf = (path: string) => unlessSystemError(() => realpathSync.native(path));

/** The working folder as the shell spells it. PWD counts only while it still leads there. */
export function shellFolder(): string {
  const real = process.cwd();
  const { PWD = real } = process.env;
  return PWD !== real && resolve(PWD) === PWD && realPathOf(PWD) === real ? PWD : real;
}

/** Makes a path absolute as `cd` does: from the shell's folder or, if nothing is there, from the real one. */
export function resolveLikeShell(path: string): string {
  if (isAbsolute(path)) return resolve(path);
  const [spelled, real] = [resolve(shellFolder(), path), resolve(path)];
  return spelled === real || existsSync(spelled) || !existsSync(real) ? spelled : real;
}

/** Spells a real path through the links that lead to the shell's folder, where it lies beneath one of them. */
export function spellLikeShell(realPath: string): string {
  for (let folder = unlessSystemError(shellFolder); folder && folder !== dirname(folder); folder = dirname(folder)) {
    const real = realPathOf(folder);
    if (real && `${realPath}${sep}`.startsWith(`${real}${sep}`)) return join(folder, relative(real, realPath));
  }
  return realPath;
}
