import { StoreError } from "../errors.ts";
import { BE_DURABLE, inTransaction, type Query, type Work } from "./postgres-connection.ts";
import { findOpening } from "./postgres-privileges.ts";
import { FORMAT_TABLE, formatOf, isLatest, migration, READ_FORMAT } from "./schema.ts";

/**
 * A whole commit in one round trip. The server keeps a function's plans, which prepared statements would not let it do
 * behind a pooler. A head is its owner, base, check, and new position, time and bound. With several, all are locked and
 * checked before any moves. Entries and rows begin with their owner, and rows go on with their position.
 */
const COMMIT_FUNCTION = `
  DROP FUNCTION IF EXISTS ac4a_commit(TEXT, BIGINT, BIGINT, BIGINT, TEXT, TEXT[], TEXT[]);
  CREATE OR REPLACE FUNCTION ac4a_commit(wait_ms TEXT, heads TEXT[], entries TEXT[], state TEXT[])
  RETURNS BOOLEAN LANGUAGE plpgsql AS $$
  DECLARE
    item TEXT[];
    setting TEXT;
    found_at BIGINT;
  BEGIN
    setting := set_config('lock_timeout', wait_ms, true);
    setting := ${BE_DURABLE};
    FOREACH item SLICE 1 IN ARRAY heads LOOP
      IF item[3] = 'write' AND item[2] = '0' THEN
        INSERT INTO ac4a_heads VALUES (item[1], 0, 0, 0, 0, 0) ON CONFLICT DO NOTHING;
      END IF;
      EXIT WHEN array_length(heads, 1) = 1;
      IF item[3] = 'write' THEN
        SELECT position INTO found_at FROM ac4a_heads WHERE owner = item[1] FOR UPDATE;
      ELSE
        SELECT CASE item[3] WHEN 'loose' THEN greatest(bound, item[2]::BIGINT) ELSE position END
        INTO found_at FROM ac4a_heads WHERE owner = item[1];
      END IF;
      IF coalesce(found_at, 0) <> item[2]::BIGINT THEN
        RETURN false;
      END IF;
    END LOOP;
    FOREACH item SLICE 1 IN ARRAY heads LOOP
      CONTINUE WHEN item[3] <> 'write';
      UPDATE ac4a_heads SET position = item[4]::BIGINT, time = item[5]::BIGINT, bound = greatest(bound, item[6]::BIGINT)
      WHERE owner = item[1] AND position = item[2]::BIGINT;
      IF NOT FOUND THEN
        RETURN false;
      END IF;
    END LOOP;
    FOREACH item SLICE 1 IN ARRAY entries LOOP
      INSERT INTO ac4a_entries
      VALUES (item[1], item[2]::BIGINT, item[3]::BIGINT, item[4], item[5], item[6], item[7]::BIGINT);
    END LOOP;
    IF state IS NULL THEN
      RETURN true;
    END IF;
    FOREACH item SLICE 1 IN ARRAY state LOOP
      IF item[6] IS NULL THEN
        DELETE FROM ac4a_state WHERE name = item[3] AND principal = item[1] AND slot = item[4] AND thread = item[5];
      ELSE
        INSERT INTO ac4a_state VALUES (item[3], item[1], item[4], item[5], item[2]::BIGINT, item[6], item[7]::BIGINT)
        ON CONFLICT (name, principal, slot, thread)
        DO UPDATE SET position = excluded.position, data = excluded.data, checksum = excluded.checksum;
      END IF;
    END LOOP;
    RETURN true;
  END $$`;

const NO_PRIVILEGE = "42501";

/** "ac4a" in ASCII. */
const SET_UP_LOCK = 0x61633461;

/** Where the tables are in our format and closed to outsiders it only reads, so the application's role needs no more rights. */
export const setUp: Work<void> = async (query, left, takeLong) => {
  const [found] = await query("SELECT to_regclass('ac4a_format')::TEXT AS name");
  const isReady = found?.name && isLatest(formatOf((await query(READ_FORMAT))[0]));
  let opening = isReady ? await findOpening(query) : undefined;
  if (!isReady || opening?.mayRevoke) {
    // One transaction, so that default privileges never show new tables to anyone.
    opening = await inTransaction(async () => {
      await query(`SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`);
      if (found?.name) takeLong?.();
      if (!isReady) await migrate(query, Boolean(found?.name));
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

async function migrate(query: Query, exists: boolean): Promise<void> {
  if (!exists) await query(FORMAT_TABLE);
  // Another server may have come first.
  const format = formatOf((await query(READ_FORMAT))[0]);
  if (isLatest(format)) return;
  await query(migration(format, 'TEXT COLLATE "C"', "") + COMMIT_FUNCTION).catch((cause) => {
    if (!format || cause?.code !== NO_PRIVILEGE) throw cause;
    const advice = "Start this version once with the role that owns AC4A's tables.";
    throw new StoreError(`The store is in format ${format}, and this role may not upgrade it. ${advice}`, {
      cause,
    });
  });
}
