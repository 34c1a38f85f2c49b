import { readProcLimits } from "./resource-limits.js";

/**
 * The flags that Node needs to use `fetch` under this process's limits. Its HTTP parser is WebAssembly, for which V8
 * reserves 10 GB of address space by default. Under `ulimit -v` that fails, with an error that cannot be caught.
 */
export function nodeFlagsForFetch(): string[] {
  const { as: addressSpace = "unlimited" } = readProcLimits("self");
  return addressSpace.startsWith("unlimited") ? [] : ["--disable-wasm-trap-handler"];
}
