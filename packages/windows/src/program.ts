import { nativeProgram } from "@lifesign/internal/native-program";
import { ownNativeFolder } from "@lifesign/internal/own-package";

/** Undefined in an app's bundle that has not set LIFESIGN_WINDOWS_DIR. The program may also not have been built. */
export function programPath(): string | undefined {
  const folder = process.env.LIFESIGN_WINDOWS_DIR || ownNativeFolder("@lifesign/windows", import.meta.url);
  return folder && nativeProgram(folder, "lifesign-windows");
}
