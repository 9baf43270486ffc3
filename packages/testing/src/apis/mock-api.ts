import { ZodError, z } from "zod";
import type { MockService } from "../network.ts";

export interface RecordedRequest {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  /** Parsed if it was JSON. */
  readonly body?: unknown;
}

export interface MockApi<State> extends MockService {
  /** The API's data, to set up and to assert on. */
  readonly state: State;
  /** Every request that arrived, whatever the response was. */
  readonly requests: RecordedRequest[];
}

export interface RouteInput {
  /** The path's `:id` segment. */
  readonly id: string;
  readonly query: Readonly<Record<string, string>>;
  readonly body: unknown;
}

/** By method and path, as in `"DELETE /games/:id"`. A route returns JSON data. */
export type MockRoutes = Readonly<Record<string, (input: RouteInput) => unknown>>;

/** Thrown by a route, to answer with an error status. */
export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A JSON API that keeps its state and records its requests. */
export function mockApi<State>(origin: string, state: State, routes: MockRoutes): MockApi<State> {
  const requests: RecordedRequest[] = [];

  async function fetch(request: Request): Promise<Response> {
    const { method } = request;
    const { pathname, search, searchParams } = new URL(request.url);
    const body = readBody(await request.text());
    requests.push({ method, path: pathname + search, ...(body !== undefined && { body }) });
    try {
      for (const [pattern, route] of Object.entries(routes)) {
        const id = match(pattern, `${method} ${pathname}`);
        if (id === undefined) continue;
        const data = await route({ id, query: Object.fromEntries(searchParams), body });
        return Response.json(data ?? null, { status: method === "POST" ? 201 : 200 });
      }
      throw new HttpError(
        404,
        `No route ${method} ${pathname}. There are: ${Object.keys(routes).join(", ")}.`,
      );
    } catch (error) {
      if (error instanceof HttpError)
        return Response.json({ error: error.message }, { status: error.status });
      if (error instanceof ZodError) return Response.json({ error: z.prettifyError(error) }, { status: 400 });
      throw error;
    }
  }
  return { origin, state, requests, fetch };
}

/** The `:id` segment, which is empty if the pattern has none. Undefined if the pattern does not match. */
function match(pattern: string, line: string): string | undefined {
  const [wanted, given] = [pattern.split("/"), line.split("/")];
  const fits =
    wanted.length === given.length && wanted.every((part, at) => part === ":id" || part === given[at]);
  return fits ? decodeURIComponent(given[wanted.indexOf(":id")] ?? "") : undefined;
}

function readBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

export function find<Row extends { readonly id: string | number }>(rows: readonly Row[], id: string): Row {
  const row = rows.find((each) => String(each.id) === id);
  if (!row) throw new HttpError(404, `Nothing has the id ${JSON.stringify(id)}.`);
  return row;
}

export function remove<Row extends { readonly id: string | number }>(rows: Row[], id: string): Row {
  const row = find(rows, id);
  rows.splice(rows.indexOf(row), 1);
  return row;
}

/** Adds rows under ids that are never used again, so that a grant on a deleted row covers no later one. */
export function inserter<Row extends { readonly id: number }>(rows: Row[]): (fields: Omit<Row, "id">) => Row {
  const highest = (floor: number) => rows.reduce((most, row) => Math.max(most, row.id), floor);
  let last = highest(0);
  return (fields) => {
    last = highest(last) + 1;
    const row = { id: last, ...fields } as Row;
    rows.push(row);
    return row;
  };
}
