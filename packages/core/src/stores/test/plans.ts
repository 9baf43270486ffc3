import { type Statement, sqlQueries } from "../sql-queries.ts";
import { everyFilter } from "./long-journal.ts";

/** The statements that the audit and the list of all requests come to, with the filter that led to each. */
export async function statementsFor(
  length: number,
  run: (statement: Statement) => Promise<Record<string, unknown>[]>,
) {
  const found: { filter: object; statement: Statement }[] = [];
  const noting = (filter: object) => {
    const select = (statement: Statement) => run(statement).finally(() => found.push({ filter, statement }));
    return sqlQueries({ select, change: select });
  };
  for (const filter of everyFilter(length)) await noting(filter).entries("ann", filter);
  await noting({ table: "requests" }).rows({ table: "requests" });
  return found;
}
