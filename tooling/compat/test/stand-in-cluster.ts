/** An answer for a `Receiver`: that of a Nomad cluster whose one job has printed this, and exited with this code. */
export function clusterWith({ jobId, allocationId }, stdout, exitCode) {
  const event = (Type, Details = {}) => ({ Type, Time: Date.now() * 1e6, Details });
  const Events = [event("Started"), event("Terminated", { exit_code: String(exitCode) })];
  const allocation = { ID: allocationId, JobID: jobId, NodeName: "node-1", CreateIndex: 1000 };
  const lists = {
    "/v1/jobs": [{ ID: jobId, Status: "dead", Stop: false, CreateIndex: 1000 }],
    "/v1/evaluations": [],
    "/v1/allocations": [
      { ...allocation, ClientStatus: "failed", DesiredStatus: "run", TaskStates: { job: { State: "dead", Events } } },
    ],
    [`/v1/client/fs/ls/${allocationId}`]: [{ Name: "job.stdout.0", Size: stdout.length }],
  };
  return (response, request) => {
    const { pathname, searchParams: query } = new URL(request.path, "http://cluster");
    if (pathname in lists) return response.setHeader("X-Nomad-Index", 1000).end(JSON.stringify(lists[pathname]));
    if (pathname !== `/v1/client/fs/readat/${allocationId}`) return response.writeHead(404).end();
    return response.end(stdout.slice(Number(query.get("offset"))).slice(0, Number(query.get("limit"))));
  };
}
