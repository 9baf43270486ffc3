import { type Guard, type Store, StoreError } from "../../index.ts";
import { shopGuard } from "../../stores/test/shop.ts";

const FREE = ["pay", "mail", "post", "open", "enter", "approve", "ping"];
const tools = { ...Object.fromEntries(FREE.map((tool) => [tool, []])), buy: "buy Shop:Item($item)" };

export interface Server {
  readonly guard: Guard;
  /** A dead server writes nothing more, not even what it had put off. */
  link: "up" | "down" | "losing an answer" | "dead";
}

/** A server with its own cache, whose link to the store can fail. `onRead` sees what each of its reads wants. */
export function startServer(
  store: Store,
  policy: string,
  clock: () => number,
  onRead: (...args: Parameters<Store["read"]>) => void,
): Server {
  const linked = new Proxy(store, {
    get(_, name: keyof Store) {
      const method = store[name];
      if (typeof method !== "function") return method;
      if (name === "close") return () => {};
      return async (...args: Parameters<Store["read"]>) => {
        if (server.link === "down" || server.link === "dead") throw new StoreError("The store is down.");
        if (name === "read") onRead(...args);
        const answer = await Reflect.apply(method, store, args);
        if (name !== "commit" || server.link !== "losing an answer") return answer;
        server.link = "up";
        throw new Error("The connection broke.");
      };
    },
  });
  const guard = shopGuard(linked, {
    tools,
    policy,
    clock,
    storeTimeout: "1m",
  });
  const server: Server = { guard, link: "up" };
  return server;
}

/** How many entries and rows a store holds. The note that a thread with a history has ended is kept for good. */
export async function sizeOf(store: Store): Promise<{ entries: number; rows: number }> {
  const limit = 1e6;
  const size = { entries: 0, rows: 0 };
  for (const owner of await store.principals({ limit })) {
    const threads = ["", ...(await store.threads(owner, { limit }))];
    const { rows } = await store.read(
      owner,
      threads.map((thread) => ({ thread, after: 0, limit })),
    );
    size.rows += rows.flat().filter(({ table }) => table !== "ended").length;
    size.entries += (await store.entries(owner, { limit })).length;
  }
  return size;
}
