/**
 * The shortest chain of imports that leads from a file back to itself, if there is one.
 * @param {import("./source-files.js").ImportGraph} graph
 * @param {string} start
 */
function shortestCircleThrough(graph, start) {
  // A breadth-first search: a Map visits the entries that are added while it is iterated.
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const { target } of graph.get(file) ?? []) {
      if (target === start) return [...chain, start];
      if (target && !chains.has(target)) chains.set(target, [...chain, target]);
    }
  }
  return undefined;
}

/**
 * Circles of imports, each as a chain that ends where it began. Every file that lies on a circle is in one of them.
 * @param {import("./source-files.js").ImportGraph} graph
 */
export function findCircles(graph) {
  /** @type {string[][]} */
  const circles = [];
  for (const file of graph.keys()) {
    if (circles.some((circle) => circle.includes(file))) continue;
    const circle = shortestCircleThrough(graph, file);
    if (circle) circles.push(circle);
  }
  return circles;
}
