import type { Query } from "./postgres-connection.ts";

const TABLES = ["ac4a_format", "ac4a_heads", "ac4a_entries", "ac4a_state"];

/**
 * Those who can reach the tables and are not the application: PUBLIC, and the roles in which an HTTP data API, such as
 * Supabase's or another PostgREST, runs its visitors' queries. A role that bypasses row security is that API's own admin.
 */
const OUTSIDERS = `
  SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE quote_ident(rolname) END AS name,
    bool_and(pg_has_role(relowner, 'USAGE')) AS revocable
  FROM pg_class CROSS JOIN aclexplode(relacl) LEFT JOIN pg_roles ON pg_roles.oid = grantee
  WHERE pg_class.oid IN (${TABLES.map((table) => `to_regclass('${table}')`).join(", ")}) AND grantee <> relowner AND (
    grantee = 0 OR rolname <> current_user AND NOT rolbypassrls AND (
      rolname IN ('anon', 'anonymous', 'web_anon', 'authenticated')
      OR grantee IN (SELECT roleid FROM pg_auth_members WHERE member = to_regrole('authenticator'))
    )
  ) GROUP BY 1 ORDER BY 1`;

/**
 * The statement that shuts outsiders out, if any has a privilege, and whether this role may run it.
 * The store's functions need none, since they run with their caller's rights.
 */
export async function findOpening(query: Query): Promise<{ revoke: string; mayRevoke: boolean } | undefined> {
  const outsiders = await query(OUTSIDERS);
  if (!outsiders.length) return undefined;
  return {
    revoke: `REVOKE ALL ON ${TABLES.join(", ")} FROM ${outsiders.map(({ name }) => name).join(", ")} CASCADE`,
    mayRevoke: outsiders.every(({ revocable }) => revocable),
  };
}
