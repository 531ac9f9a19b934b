// A web server on loopback that remembers what it was asked for.
import { createServer } from "node:http";
import { start } from "../../../support/holdall.ts";

export const TOOL = "webpage_extract";

/** A route is HTML, or a function of Node's response and request. Any other path gets a small page. */
export async function serve(routes = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const route = routes[request.url.split("?")[0]] ?? "<title>Any page</title><p>Nothing of note.</p>";
    if (typeof route === "function") route(response, request);
    else response.writeHead(200, { "content-type": "text/html" }).end(route);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const { port } = server.address(), host = `127.0.0.1:${port}`;
  return {
    server,
    requests,
    port,
    host,
    url: (path) => `http://${host}${path}`,
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const send = (body, type, headers) => (response) =>
  response.writeHead(200, { "content-type": type, ...headers }).end(body);

export const redirect = (location) => (response) => response.writeHead(302, { location }).end();

/** Holdall, allowed to reach this site. */
export function startFor(site, how = {}) {
  return start({ ...how, options: ["--allow-private", site.host, ...how.options ?? []] });
}
