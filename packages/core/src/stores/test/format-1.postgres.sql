-- A store in format 1, which every later build must open. Do not edit or regenerate it.
CREATE FUNCTION public.ac4a_commit(who text, base bigint, new_position bigint, new_time bigint, wait_ms text, entries text[], state text[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
  DECLARE
    item TEXT[];
    setting TEXT;
  BEGIN
    setting := set_config('lock_timeout', wait_ms, true);
    setting := CASE current_setting('synchronous_commit')
  WHEN 'off' THEN set_config('synchronous_commit', 'local', true) END;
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
  END $$;
CREATE TABLE public.ac4a_entries (
    principal text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    thread text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    checksum bigint NOT NULL
);
CREATE TABLE public.ac4a_format (
    version integer NOT NULL
);
CREATE TABLE public.ac4a_heads (
    principal text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    pruned bigint NOT NULL,
    erased bigint NOT NULL
);
CREATE TABLE public.ac4a_state (
    name text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    data text NOT NULL,
    checksum bigint NOT NULL
);
INSERT INTO public.ac4a_entries VALUES ('ann', 11, 1798761600005, '', '', '{"kind":"grant","grant":{"id":"d6d884cb37da9ebb","permission":"buy Shop:Item(oil)","grantedAt":1798761600005},"position":11,"time":1798761600005,"thread":"","write":0.7640581708043318}', 1457591219);
INSERT INTO public.ac4a_entries VALUES ('ann', 12, 1798761600005, '', '', '{"kind":"revoke","grant":{"id":"d6d884cb37da9ebb","permission":"buy Shop:Item(oil)","grantedAt":1798761600005},"position":12,"time":1798761600005,"thread":"","write":0.873692422682266}', 1998331167);
INSERT INTO public.ac4a_entries VALUES ('ann', 13, 1798761600005, 'chat', 'asked', '{"tool":"buy","needs":["buy Shop:Item(ale)"],"fields":{"item":"ale"},"code":"not-granted","missing":["buy Shop:Item(ale)"],"rules":[],"kind":"request","verdict":"asked","request":"2f0a1337817779c7","position":13,"time":1798761600005,"thread":"chat","write":0.41096931184864827}', 1768250223);
INSERT INTO public.ac4a_entries VALUES ('ann', 14, 1798761600005, 'chat', '', '{"kind":"answer","request":"2f0a1337817779c7","answer":"once","position":14,"time":1798761600005,"thread":"chat","write":0.10818739849030545}', 1972212386);
INSERT INTO public.ac4a_entries VALUES ('ann', 15, 1798761600005, 'chat', 'asked', '{"tool":"buy","needs":["buy Shop:Item(rum)"],"fields":{"item":"rum"},"code":"not-granted","missing":["buy Shop:Item(rum)"],"rules":[],"kind":"request","verdict":"asked","request":"73c23de5bb6c9918","position":15,"time":1798761600005,"thread":"chat","write":0.45454478582967517}', 655945107);
INSERT INTO public.ac4a_format VALUES (1);
INSERT INTO public.ac4a_heads VALUES ('bob', 2, 1798761600004, 2, 2);
INSERT INTO public.ac4a_heads VALUES ('ann', 15, 1798761600005, 10, 0);
INSERT INTO public.ac4a_state VALUES ('grants', 'ann', '"d44f11f564bf305f"', '', 1, '{"thread":"","table":"grants","key":"d44f11f564bf305f","value":{"id":"d44f11f564bf305f","permission":"read Shop:Item(?)","grantedAt":1798761600000,"by":"maria"}}', 2513252677);
INSERT INTO public.ac4a_state VALUES ('grants', 'ann', '"2f279e5ed8b9fe5e"', '', 3, '{"thread":"","table":"grants","key":"2f279e5ed8b9fe5e","value":{"id":"2f279e5ed8b9fe5e","permission":"buy Shop:Item(jam)","grantedAt":1798761600002,"expiresAt":1798765200000}}', 1011313004);
INSERT INTO public.ac4a_state VALUES ('grants', 'ann', '"d80e806bd23fe90b"', 'chat', 4, '{"thread":"chat","table":"grants","key":"d80e806bd23fe90b","value":{"id":"d80e806bd23fe90b","permission":"buy Shop:Item(gin)","grantedAt":1798761600003,"thread":"chat"}}', 1618804843);
INSERT INTO public.ac4a_state VALUES ('policies', 'ann', '"f3299be396a5bdad24ae"', '', 5, '{"thread":"","table":"policies","key":"f3299be396a5bdad24ae","value":{"cdf3f54b518adb4cc1c7":"cap"}}', 4166285967);
INSERT INTO public.ac4a_state VALUES ('policy', 'ann', '""', '', 5, '{"thread":"","table":"policy","key":"","value":{"policy":"f3299be396a5bdad24ae","first":5}}', 882363323);
INSERT INTO public.ac4a_state VALUES ('policies', 'ann', '"ba54ab735be9f790ffa7"', '', 5, '{"thread":"","table":"policies","key":"ba54ab735be9f790ffa7","value":{"88c0d2ee4097b605921b":"look_first","6fc0a739baa7ffb5f318":"once_each"}}', 1334416601);
INSERT INTO public.ac4a_state VALUES ('policy', 'ann', '""', 'chat', 5, '{"thread":"chat","table":"policy","key":"","value":{"policy":"ba54ab735be9f790ffa7","first":5}}', 3347536869);
INSERT INTO public.ac4a_state VALUES ('grants', 'ann', '"29b7ec2047d5ea19"', '', 5, '{"thread":"","table":"grants","key":"29b7ec2047d5ea19","value":{"id":"29b7ec2047d5ea19","permission":"buy Shop:Item(tea)","grantedAt":1798761600001,"uses":1}}', 3193088323);
INSERT INTO public.ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c\"gin\""', 'chat', 7, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c\"gin\"","value":{"total":1,"doubts":0,"first":7,"position":7,"time":1798761600004,"name":"look"}}', 510166948);
INSERT INTO public.ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c*"', 'chat', 7, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c*","value":{"total":1,"doubts":0,"first":7,"position":7,"time":1798761600004,"name":"look"}}', 404362331);
INSERT INTO public.ac4a_state VALUES ('88c0d2ee4097b605921b', 'ann', '"0c"', 'chat', 8, '{"thread":"chat","table":"88c0d2ee4097b605921b","key":"0c","value":{"total":1,"doubts":0,"first":8,"position":8,"time":1798761600004,"name":"look"}}', 805093334);
INSERT INTO public.ac4a_state VALUES ('cdf3f54b518adb4cc1c7', 'ann', '"0c"', '', 9, '{"thread":"","table":"cdf3f54b518adb4cc1c7","key":"0c","value":{"total":450.5,"doubts":0,"first":9,"position":9,"time":1798761600004,"name":"pay"}}', 1894806041);
INSERT INTO public.ac4a_state VALUES ('cdf3f54b518adb4cc1c7', 'ann', '"0q0"', '', 9, '{"thread":"","table":"cdf3f54b518adb4cc1c7","key":"0q0","value":{"row":"0c","position":9,"time":1798761600004,"total":450.5,"doubts":0}}', 2540657704);
INSERT INTO public.ac4a_state VALUES ('cdf3f54b518adb4cc1c7', 'ann', '"0q"', '', 9, '{"thread":"","table":"cdf3f54b518adb4cc1c7","key":"0q","value":[0,1]}', 4267448006);
INSERT INTO public.ac4a_state VALUES ('removals', 'ann', '""', '', 12, '{"thread":"","table":"removals","key":"","value":{"from":0,"keys":[[12,"grants","d6d884cb37da9ebb"]]}}', 730946209);
INSERT INTO public.ac4a_state VALUES ('requests', 'ann', '"2f0a1337817779c7"', '', 14, '{"thread":"","table":"requests","key":"2f0a1337817779c7","value":{"id":"2f0a1337817779c7","thread":"chat","tool":"buy","digest":"b630676c506a67463155bad0a3d14b74","shown":"78bac8d661ae6b015ad3ac4a531779d4","since":1798761600005,"expiresAt":1798848000005,"approved":{"covers":["buy Shop:Item(ale)"],"rules":[],"roles":[]}}}', 1117593085);
INSERT INTO public.ac4a_state VALUES ('requests', 'ann', '"73c23de5bb6c9918"', '', 15, '{"thread":"","table":"requests","key":"73c23de5bb6c9918","value":{"id":"73c23de5bb6c9918","thread":"chat","tool":"buy","digest":"ceb6ad3876d4ed990c75503a8316a596","shown":"4c22f702eb05fbbc806a1eb7dad6191b","since":1798761600005,"expiresAt":1799366400005,"pending":{"request":{"id":"73c23de5bb6c9918","principal":"ann","thread":"chat","tool":"buy","args":{"item":"rum"},"needs":["buy Shop:Item(rum)"],"missing":["buy Shop:Item(rum)"],"offer":["buy Shop:Item(rum)"],"rules":[],"roles":[],"audience":"operator","createdAt":1798761600005,"expiresAt":1799366400005},"refusal":{"tool":"buy","needs":["buy Shop:Item(rum)"],"fields":{"item":"rum"},"code":"not-granted","missing":["buy Shop:Item(rum)"],"rules":[]},"question":"2ada5d832001e6bce8d1188bca6143e2"}}}', 903476154);
ALTER TABLE ONLY public.ac4a_entries
    ADD CONSTRAINT ac4a_entries_pkey PRIMARY KEY (principal, "position");
ALTER TABLE ONLY public.ac4a_heads
    ADD CONSTRAINT ac4a_heads_pkey PRIMARY KEY (principal);
ALTER TABLE ONLY public.ac4a_state
    ADD CONSTRAINT ac4a_state_pkey PRIMARY KEY (name, principal, slot, thread);
CREATE INDEX ac4a_entries_by_thread ON public.ac4a_entries USING btree (principal, thread, verdict, "position");
CREATE INDEX ac4a_entries_by_verdict ON public.ac4a_entries USING btree (principal, verdict, "position") WHERE (length(verdict) > 0);
CREATE INDEX ac4a_state_by_position ON public.ac4a_state USING btree (principal, thread, "position") WHERE ("position" > 0);
