import { FORMAT_TABLE, hasTables, READ_FORMAT, tables } from "./format.ts";
import { BE_DURABLE, inTransaction, type Work } from "./postgres-connection.ts";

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

/** Where the tables are there it only reads, so the application's role needs no right to create. */
export const setUp: Work<void> = async (query, left) => {
  const [found] = await query("SELECT to_regclass('ac4a_format')::TEXT AS name");
  if (found?.name && hasTables((await query(READ_FORMAT))[0])) return;
  await inTransaction(async () => {
    await query(`SELECT pg_advisory_xact_lock(${SET_UP_LOCK}); ${FORMAT_TABLE}`);
    if (!hasTables((await query(READ_FORMAT))[0]))
      await query(tables('TEXT COLLATE "C"', "") + COMMIT_FUNCTION);
  })(query, left);
};
