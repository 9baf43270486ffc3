import type { z } from "zod";

/** A tool in the AI SDK's shape, which takes one line to turn into LangChain's. */
export interface PlainTool<Schema extends z.ZodObject = z.ZodObject> {
  readonly description: string;
  readonly inputSchema: Schema;
  execute(args: z.output<Schema>): Promise<unknown>;
}

export type PlainTools = Readonly<Record<string, PlainTool>>;

export function plainTool<Schema extends z.ZodObject>(
  description: string,
  inputSchema: Schema,
  execute: (args: z.output<Schema>) => Promise<unknown>,
): PlainTool<Schema> {
  return { description, inputSchema, execute };
}

/** A JSON client for the API at `origin`. */
export function apiAt(origin: string) {
  return async (method: string, path: string, body?: object): Promise<unknown> => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
    return response.json();
  };
}
