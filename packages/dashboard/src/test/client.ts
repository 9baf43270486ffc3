import type { Guard } from "@ac4a/core";
import { createDashboard } from "../handler.ts";
import type { Viewer } from "../viewer.ts";
import type { Api } from "../wire.ts";

export const MARIA: Viewer = { id: "maria", principals: "all" };

/** Calls the API as the page does. */
export function clientOf(guard: Guard, viewer: Viewer | null = MARIA) {
  const dashboard = createDashboard(guard, { authenticate: () => viewer });

  function send(name: string, input: object, headers: Record<string, string> = {}): Promise<Response> {
    const [method, path] = name.split(" ");
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const query = method === "GET" ? `?${new URLSearchParams(given)}` : "";
    return dashboard(
      new Request(`https://app.test/admin/api/${path}${query}`, {
        method,
        headers: { "content-type": "application/json", ...headers },
        body: method === "GET" ? undefined : JSON.stringify(input),
      }),
    );
  }

  async function call<Name extends keyof Api>(name: Name, input: Api[Name][0]): Promise<Api[Name][1]> {
    const response = await send(name, input);
    const body = (await response.json()) as Api[Name][1] & { error?: string };
    if (!response.ok) throw new Error(`${response.status} ${body.error}`);
    return body;
  }
  return { send, call };
}
