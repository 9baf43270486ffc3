-- A store in format 2, which every later build must open. Do not edit or regenerate it.
CREATE FUNCTION public.ac4a_commit(wait_ms text, heads text[], entries text[], state text[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
  DECLARE
    item TEXT[];
    setting TEXT;
    found_at BIGINT;
  BEGIN
    setting := set_config('lock_timeout', wait_ms, true);
    setting := CASE current_setting('synchronous_commit')
  WHEN 'off' THEN set_config('synchronous_commit', 'local', true) END;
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
    owner text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    pruned bigint NOT NULL,
    erased bigint NOT NULL,
    bound bigint DEFAULT 0 NOT NULL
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
INSERT INTO public.ac4a_entries VALUES ('org:acme', 9, 1798761600012, '', '', '{"kind":"collected","position":9,"time":1798761600012,"thread":"","write":0.22944837159762443}', 2737644890);
INSERT INTO public.ac4a_entries VALUES ('org:acme', 10, 1798761600012, '', '', '{"kind":"collected","position":10,"time":1798761600012,"thread":"","write":0.9917129800925614}', 1963426524);
INSERT INTO public.ac4a_entries VALUES ('ann', 6, 1798761600012, '', '', '{"kind":"collected","position":6,"time":1798761600012,"thread":"","write":0.18550716719028248}', 330205298);
INSERT INTO public.ac4a_entries VALUES ('ann', 7, 1798761600012, '', '', '{"kind":"collected","position":7,"time":1798761600012,"thread":"","write":0.08068940332650221}', 2673824231);
INSERT INTO public.ac4a_entries VALUES ('bob', 9, 1798761600012, '', '', '{"kind":"collected","position":9,"time":1798761600012,"thread":"","write":0.7025374807636284}', 392042496);
INSERT INTO public.ac4a_entries VALUES ('bob', 10, 1798761600012, '', '', '{"kind":"collected","position":10,"time":1798761600012,"thread":"","write":0.8491922358697498}', 3677366805);
INSERT INTO public.ac4a_entries VALUES ('kim', 1, 1830297600012, 'chat', 'refused', '{"kind":"refusal","verdict":"refused","tool":"buy","needs":["buy Shop:Item(jam)"],"fields":{"item":"jam"},"code":"not-granted","missing":["buy Shop:Item(jam)"],"rules":[],"position":1,"time":1830297600012,"thread":"chat","write":0.7334380223881339}', 397676196);
INSERT INTO public.ac4a_entries VALUES ('kim', 2, 1830297600012, '', '', '{"kind":"grant","grant":{"id":"a25f5ccf516a0694","permission":"buy Shop:Item(jam)","grantedAt":1798761600012,"expiresAt":1798765200012,"lead":31536000000},"position":2,"time":1830297600012,"thread":"","lead":31536000000,"write":0.464210162143863}', 2851147);
INSERT INTO public.ac4a_format VALUES (2);
INSERT INTO public.ac4a_heads VALUES ('org:acme', 10, 1798761600012, 8, 0, 6);
INSERT INTO public.ac4a_heads VALUES ('ann', 7, 1798761600012, 5, 0, 0);
INSERT INTO public.ac4a_heads VALUES ('bob', 10, 1798761600012, 8, 0, 0);
INSERT INTO public.ac4a_heads VALUES ('kim', 2, 1830297600012, 0, 0, 2);
INSERT INTO public.ac4a_state VALUES ('grants', 'org:acme', '"014e75d695fcf4a8"', '', 1, '{"thread":"","table":"grants","key":"014e75d695fcf4a8","value":{"id":"014e75d695fcf4a8","permission":"read Shop:Item(?)","grantedAt":1798761600000,"by":"maria"}}', 1791409388);
INSERT INTO public.ac4a_state VALUES ('grants', 'org:acme', '"f253f5acc99f4dd6"', '', 2, '{"thread":"","table":"grants","key":"f253f5acc99f4dd6","value":{"id":"f253f5acc99f4dd6","permission":"buy Shop:Item(gin)","grantedAt":1798761600001}}', 2137627437);
INSERT INTO public.ac4a_state VALUES ('grants', 'org:acme', '"0560d2ab728f0869"', '', 4, '{"thread":"","table":"grants","key":"0560d2ab728f0869","value":{"id":"0560d2ab728f0869","permission":"buy Shop:Item(tea)","grantedAt":1798761600002,"uses":1}}', 130350866);
INSERT INTO public.ac4a_state VALUES ('shapes', 'ann', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 3687309835);
INSERT INTO public.ac4a_state VALUES ('policies', 'ann', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 1143285833);
INSERT INTO public.ac4a_state VALUES ('policy', 'ann', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 3086373753);
INSERT INTO public.ac4a_state VALUES ('shapes', 'ann', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 2660400680);
INSERT INTO public.ac4a_state VALUES ('policies', 'ann', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 26202613);
INSERT INTO public.ac4a_state VALUES ('policy', 'ann', '""', 'chat', 1, '{"thread":"chat","table":"policy","key":"","value":{"policy":"c3d3f9ccbad87c0e4874","first":1}}', 3460932647);
INSERT INTO public.ac4a_state VALUES ('shapes', 'org:acme', '"43dbfaa0313bb6e54e36"', '', 5, '{"thread":"","table":"shapes","key":"43dbfaa0313bb6e54e36","value":"c36b5c295c758c615c51"}', 1878562139);
INSERT INTO public.ac4a_state VALUES ('policies', 'org:acme', '"b74df08866e421b5a1e7"', '', 5, '{"thread":"","table":"policies","key":"b74df08866e421b5a1e7","value":{"c36b5c295c758c615c51":"budget"}}', 2300144366);
INSERT INTO public.ac4a_state VALUES ('policy', 'org:acme', '""', '', 5, '{"thread":"","table":"policy","key":"","value":{"policy":"b74df08866e421b5a1e7","first":5}}', 2331510309);
INSERT INTO public.ac4a_state VALUES ('shapes', 'bob', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 980815470);
INSERT INTO public.ac4a_state VALUES ('policies', 'bob', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 1478299373);
INSERT INTO public.ac4a_state VALUES ('policy', 'bob', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 2328852290);
INSERT INTO public.ac4a_state VALUES ('shapes', 'bob', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 2133037645);
INSERT INTO public.ac4a_state VALUES ('policies', 'bob', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 3447648564);
INSERT INTO public.ac4a_state VALUES ('retired', 'org:acme', '"c36b5c295c758c615c51"', '', 6, '{"thread":"","table":"retired","key":"c36b5c295c758c615c51","value":true}', 2788357617);
INSERT INTO public.ac4a_state VALUES ('resets', 'org:acme', '"c36b5c295c758c615c51"', '', 6, '{"thread":"","table":"resets","key":"c36b5c295c758c615c51","value":6}', 3662690684);
INSERT INTO public.ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q0"', '', 7, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q0","value":{"row":"0c","position":7,"time":1798761600002,"total":400,"doubts":0}}', 3216275330);
INSERT INTO public.ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0c"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0c","value":{"total":450.5,"doubts":0,"first":7,"position":8,"time":1798761600002,"name":"pay"}}', 2612376910);
INSERT INTO public.ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q1"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q1","value":{"row":"0c","position":8,"time":1798761600002,"total":50.5,"doubts":0}}', 1461478507);
INSERT INTO public.ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q","value":[0,2]}', 2035901807);
INSERT INTO public.ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0ak"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0ak","value":{"total":1,"doubts":0,"position":5,"time":1798761600002,"name":"look","calls":1}}', 2960818773);
INSERT INTO public.ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0al"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0al","value":[[5,1798761600002,"look"]]}', 1234973148);
INSERT INTO public.ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0ac5"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0ac5","value":[["",{"total":1,"doubts":0}]]}', 1701718653);
INSERT INTO public.ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c\"gin\""', 'chat', 5, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c\"gin\"","value":{"total":1,"doubts":0,"first":5,"position":5,"time":1798761600002,"name":"look"}}', 909126734);
INSERT INTO public.ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c*"', 'chat', 5, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c*","value":{"total":1,"doubts":0,"first":5,"position":5,"time":1798761600002,"name":"look"}}', 809680817);
INSERT INTO public.ac4a_state VALUES ('ended', 'bob', '""', 'old', 7, '{"thread":"old","table":"ended","key":"","value":{"hadHistory":true}}', 746356452);
INSERT INTO public.ac4a_state VALUES ('removals', 'org:acme', '"unlisted"', '', 9, '{"thread":"","table":"removals","key":"unlisted","value":9}', 1330402096);
INSERT INTO public.ac4a_state VALUES ('pruned', 'org:acme', '""', '', 10, '{"thread":"","table":"pruned","key":"","value":{"position":8,"time":1798761600002}}', 2170271894);
INSERT INTO public.ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"~0"', 'chat', 6, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"~0","value":true}', 1318734959);
INSERT INTO public.ac4a_state VALUES ('removals', 'ann', '"unlisted"', '', 6, '{"thread":"","table":"removals","key":"unlisted","value":6}', 857957427);
INSERT INTO public.ac4a_state VALUES ('pruned', 'ann', '""', '', 7, '{"thread":"","table":"pruned","key":"","value":{"position":5,"time":1798761600002}}', 2585939156);
INSERT INTO public.ac4a_state VALUES ('removals', 'bob', '"unlisted"', '', 9, '{"thread":"","table":"removals","key":"unlisted","value":9}', 3048099473);
INSERT INTO public.ac4a_state VALUES ('pruned', 'bob', '""', '', 10, '{"thread":"","table":"pruned","key":"","value":{"position":8,"time":1798761600002}}', 3520171690);
INSERT INTO public.ac4a_state VALUES ('shapes', 'kim', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 1885626186);
INSERT INTO public.ac4a_state VALUES ('policies', 'kim', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 48605980);
INSERT INTO public.ac4a_state VALUES ('policy', 'kim', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 3062268354);
INSERT INTO public.ac4a_state VALUES ('shapes', 'kim', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 892453737);
INSERT INTO public.ac4a_state VALUES ('policies', 'kim', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 958199384);
INSERT INTO public.ac4a_state VALUES ('policy', 'kim', '""', 'chat', 1, '{"thread":"chat","table":"policy","key":"","value":{"policy":"c3d3f9ccbad87c0e4874","first":1}}', 3524248962);
INSERT INTO public.ac4a_state VALUES ('clock', 'kim', '""', '', 2, '{"thread":"","table":"clock","key":"","value":[31536000000]}', 835266839);
INSERT INTO public.ac4a_state VALUES ('grants', 'kim', '"a25f5ccf516a0694"', '', 2, '{"thread":"","table":"grants","key":"a25f5ccf516a0694","value":{"id":"a25f5ccf516a0694","permission":"buy Shop:Item(jam)","grantedAt":1798761600012,"expiresAt":1798765200012,"lead":31536000000}}', 3298464385);
ALTER TABLE ONLY public.ac4a_entries
    ADD CONSTRAINT ac4a_entries_pkey PRIMARY KEY (principal, "position");
ALTER TABLE ONLY public.ac4a_heads
    ADD CONSTRAINT ac4a_heads_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY public.ac4a_state
    ADD CONSTRAINT ac4a_state_pkey PRIMARY KEY (name, principal, slot, thread);
CREATE INDEX ac4a_entries_by_thread ON public.ac4a_entries USING btree (principal, thread, verdict, "position");
CREATE INDEX ac4a_entries_by_verdict ON public.ac4a_entries USING btree (principal, verdict, "position") WHERE (length(verdict) > 0);
CREATE INDEX ac4a_state_by_position ON public.ac4a_state USING btree (principal, thread, "position") WHERE ("position" > 0);
CREATE INDEX ac4a_state_by_table ON public.ac4a_state USING btree (principal, thread, name) WHERE (length(name) > 0);
