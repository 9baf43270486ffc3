import { HttpResponse, http, passthrough, type RequestHandler } from "msw";
import { type SetupServer, setupServer } from "msw/node";

/** Something that answers HTTP requests. `fetch` knows nothing of msw, so a real server can serve it too. */
export interface MockService {
  readonly origin: string;
  fetch(request: Request): Promise<Response>;
}

export interface MockNetwork extends Disposable {
  /** The requests that nothing answered, as `GET https://…`. Each of them failed. */
  readonly unhandled: string[];
  /** For handlers and life-cycle events of your own. */
  readonly server: SetupServer;
  use(...services: readonly MockService[]): void;
  /** Lets requests to this address's origin go out, as for a real model or a server on loopback. */
  allow(url: string): void;
  /** Stops, and throws if a request was unhandled: an agent hides a tool's error from the test. */
  close(): void;
}

/** The msw handler of a service, for a server that you set up yourself. */
export function mswHandler(service: MockService): RequestHandler {
  return http.all(`${service.origin}/*`, ({ request }) => service.fetch(request));
}

/**
 * Answers this process's HTTP requests from the services, and fails every other.
 *
 * @example
 * using network = mockNetwork(model, calendar);
 */
export function mockNetwork(...services: readonly MockService[]): MockNetwork {
  const unhandled: string[] = [];
  // msw's own setting for unhandled requests lets .json and .html addresses through.
  const failTheRest = http.all("*", ({ request }) => {
    unhandled.push(`${request.method} ${request.url}`);
    return HttpResponse.error();
  });
  const server = setupServer(...services.map(mswHandler), failTheRest);
  server.listen({ onUnhandledFrame: "error" });

  function close(): void {
    server.close();
    if (unhandled.length) throw new Error(`No mock answers these requests:\n${unhandled.join("\n")}`);
  }
  const use = (...more: readonly MockService[]) => server.use(...more.map(mswHandler));
  const allow = (url: string) => server.use(http.all(`${new URL(url).origin}/*`, passthrough));
  return { unhandled, server, use, allow, close, [Symbol.dispose]: close };
}
