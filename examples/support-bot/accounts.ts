const ACME = { org: "acme", refundCap: 400 };
const GLOBEX = { org: "globex", refundCap: 50 };
const ORGS = new Map([
  ["ann", ACME],
  ["bob", ACME],
  ["sam", ACME],
  ["gil", GLOBEX],
]);

/** Stands in for the server's sign-in. Nothing in a thread's context may come from the client or the model. */
export function contextOf(user: string, role = "customer") {
  return { role, ...ORGS.get(user) };
}
