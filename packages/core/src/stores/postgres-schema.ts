import { FORMAT_TABLE, hasTables, READ_FORMAT, tables } from "./format.ts";
import { BE_DURABLE, inTransaction, type Query, type Work } from "./postgres-connection.ts";
import { findOpening } from "./postgres-privileges.ts";

/**
 * A whole commit in one round trip. The server keeps a function's plans, which prepared statements
 * would not let it do behind a pooler.
 */
const COMMIT_FUNCTION = `
  CREATE OR REPLACE FUNCTION ac4a_commit(
    who TEXT, base BIGINT, new_position BIGINT, new_time BIGINT, wait_ms TEXT, entries TEXT[], state TEXT[]
  ) RETURNS BOOLEAN LANGUAGE plpgsql AS $$
  DECLARE
    item TEXT[];
    setting TEXT;
  BEGIN
    setting := set_config('lock_timeout', wait_ms, true);
    setting := ${BE_DURABLE};
    IF base = 0 THEN
      INSERT INTO ac4a_heads VALUES (who, 0, 0, 0, 0) ON CONFLICT DO NOTHING;
    END IF;
    UPDATE ac4a_heads SET position = new_position, time = new_time WHERE principal = who AND position = base;
    IF NOT FOUND THEN
      RETURN false;
    END IF;
    FOREACH item SLICE 1 IN ARRAY entries LOOP
      INSERT INTO ac4a_entries
      VALUES (who, item[1]::BIGINT, item[2]::BIGINT, item[3], item[4], item[5], item[6]::BIGINT);
    END LOOP;
    IF state IS NULL THEN
      RETURN true;
    END IF;
    FOREACH item SLICE 1 IN ARRAY state LOOP
      IF item[4] IS NULL THEN
        DELETE FROM ac4a_state WHERE name = item[1] AND principal = who AND slot = item[2] AND thread = item[3];
      ELSE
        INSERT INTO ac4a_state VALUES (item[1], who, item[2], item[3], new_position, item[4], item[5]::BIGINT)
        ON CONFLICT (name, principal, slot, thread)
        DO UPDATE SET position = excluded.position, data = excluded.data, checksum = excluded.checksum;
      END IF;
    END LOOP;
    RETURN true;
  END $$`;

/** "ac4a" in ASCII. */
const SET_UP_LOCK = 0x61633461;

/** Where the tables are there and closed to outsiders it only reads, so the application's role needs no more rights. */
export const setUp: Work<void> = async (query, left) => {
  const [found] = await query("SELECT to_regclass('ac4a_format')::TEXT AS name");
  const exists = found?.name && hasTables((await query(READ_FORMAT))[0]);
  let opening = exists ? await findOpening(query) : undefined;
  if (!exists || opening?.mayRevoke) {
    // One transaction, so that default privileges never show new tables to anyone.
    opening = await inTransaction(async () => {
      await query(`SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`);
      if (!exists) await createTables(query);
      const open = await findOpening(query);
      if (open?.mayRevoke) await query(open.revoke);
      return open && findOpening(query);
    })(query, left);
  }
  if (opening) {
    console.warn(
      "AC4A's tables are open to roles that could read the journal or write grants, and this role cannot close them. " +
        `As their owner, run: ${opening.revoke}`,
    );
  }
};

async function createTables(query: Query): Promise<void> {
  await query(FORMAT_TABLE);
  if (!hasTables((await query(READ_FORMAT))[0]))
    await query(tables('TEXT COLLATE "C"', "") + COMMIT_FUNCTION);
}
