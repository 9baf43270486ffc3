-- A store in format 2, which every later build must open. Do not edit or regenerate it.
CREATE TABLE ac4a_format (version INTEGER NOT NULL);
INSERT INTO ac4a_format VALUES (2);
CREATE TABLE ac4a_heads (
      owner TEXT NOT NULL PRIMARY KEY,
      position BIGINT NOT NULL, time BIGINT NOT NULL, pruned BIGINT NOT NULL, erased BIGINT NOT NULL
    , bound BIGINT NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO ac4a_heads VALUES ('org:acme', 10, 1798761600012, 8, 0, 6);
INSERT INTO ac4a_heads VALUES ('ann', 7, 1798761600012, 5, 0, 0);
INSERT INTO ac4a_heads VALUES ('bob', 10, 1798761600012, 8, 0, 0);
INSERT INTO ac4a_heads VALUES ('kim', 2, 1830297600012, 0, 0, 2);
CREATE TABLE ac4a_entries (
      principal TEXT NOT NULL, position BIGINT NOT NULL, time BIGINT NOT NULL,
      thread TEXT NOT NULL, verdict TEXT NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (principal, position)
    ) WITHOUT ROWID;
INSERT INTO ac4a_entries VALUES ('org:acme', 9, 1798761600012, '', '', '{"kind":"collected","position":9,"time":1798761600012,"thread":"","write":0.5508119472461969}', 126249235);
INSERT INTO ac4a_entries VALUES ('org:acme', 10, 1798761600012, '', '', '{"kind":"collected","position":10,"time":1798761600012,"thread":"","write":0.8421187835851918}', 1633425753);
INSERT INTO ac4a_entries VALUES ('ann', 6, 1798761600012, '', '', '{"kind":"collected","position":6,"time":1798761600012,"thread":"","write":0.18954913786998917}', 4196351121);
INSERT INTO ac4a_entries VALUES ('ann', 7, 1798761600012, '', '', '{"kind":"collected","position":7,"time":1798761600012,"thread":"","write":0.17039976108287958}', 3538526909);
INSERT INTO ac4a_entries VALUES ('bob', 9, 1798761600012, '', '', '{"kind":"collected","position":9,"time":1798761600012,"thread":"","write":0.23938764925984313}', 218024724);
INSERT INTO ac4a_entries VALUES ('bob', 10, 1798761600012, '', '', '{"kind":"collected","position":10,"time":1798761600012,"thread":"","write":0.19131852974096109}', 298336516);
INSERT INTO ac4a_entries VALUES ('kim', 1, 1830297600012, 'chat', 'refused', '{"kind":"refusal","verdict":"refused","tool":"buy","needs":["buy Shop:Item(jam)"],"fields":{"item":"jam"},"code":"not-granted","missing":["buy Shop:Item(jam)"],"rules":[],"position":1,"time":1830297600012,"thread":"chat","write":0.915725100723997}', 3977013754);
INSERT INTO ac4a_entries VALUES ('kim', 2, 1830297600012, '', '', '{"kind":"grant","grant":{"id":"902fc3e7a6467c37","permission":"buy Shop:Item(jam)","grantedAt":1798761600012,"expiresAt":1798765200012,"lead":31536000000},"position":2,"time":1830297600012,"thread":"","lead":31536000000,"write":0.30769080869876464}', 3956455458);
CREATE TABLE ac4a_state (
      name TEXT NOT NULL, principal TEXT NOT NULL, slot TEXT NOT NULL, thread TEXT NOT NULL,
      position BIGINT NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (name, principal, slot, thread)
    ) WITHOUT ROWID;
INSERT INTO ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c*"', 'chat', 5, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c*","value":{"total":1,"doubts":0,"first":5,"position":5,"time":1798761600002,"name":"look"}}', 809680817);
INSERT INTO ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"0c\"gin\""', 'chat', 5, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"0c\"gin\"","value":{"total":1,"doubts":0,"first":5,"position":5,"time":1798761600002,"name":"look"}}', 909126734);
INSERT INTO ac4a_state VALUES ('6fc0a739baa7ffb5f318', 'ann', '"~0"', 'chat', 6, '{"thread":"chat","table":"6fc0a739baa7ffb5f318","key":"~0","value":true}', 1318734959);
INSERT INTO ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0ac5"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0ac5","value":[["",{"total":1,"doubts":0}]]}', 1701718653);
INSERT INTO ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0ak"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0ak","value":{"total":1,"doubts":0,"position":5,"time":1798761600002,"name":"look","calls":1}}', 2960818773);
INSERT INTO ac4a_state VALUES ('848e7fcc05a7d22e9605', 'ann', '"0al"', '', 5, '{"thread":"","table":"848e7fcc05a7d22e9605","key":"0al","value":[[5,1798761600002,"look"]]}', 1234973148);
INSERT INTO ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0c"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0c","value":{"total":450.5,"doubts":0,"first":7,"position":8,"time":1798761600002,"name":"pay"}}', 2612376910);
INSERT INTO ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q","value":[0,2]}', 2035901807);
INSERT INTO ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q0"', '', 7, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q0","value":{"row":"0c","position":7,"time":1798761600002,"total":400,"doubts":0}}', 3216275330);
INSERT INTO ac4a_state VALUES ('c36b5c295c758c615c51@6', 'org:acme', '"0q1"', '', 8, '{"thread":"","table":"c36b5c295c758c615c51@6","key":"0q1","value":{"row":"0c","position":8,"time":1798761600002,"total":50.5,"doubts":0}}', 1461478507);
INSERT INTO ac4a_state VALUES ('clock', 'kim', '""', '', 2, '{"thread":"","table":"clock","key":"","value":[31536000000]}', 835266839);
INSERT INTO ac4a_state VALUES ('ended', 'bob', '""', 'old', 7, '{"thread":"old","table":"ended","key":"","value":{"hadHistory":true}}', 746356452);
INSERT INTO ac4a_state VALUES ('grants', 'org:acme', '"11992ba1c9daeb4d"', '', 2, '{"thread":"","table":"grants","key":"11992ba1c9daeb4d","value":{"id":"11992ba1c9daeb4d","permission":"buy Shop:Item(gin)","grantedAt":1798761600001}}', 3750934626);
INSERT INTO ac4a_state VALUES ('grants', 'org:acme', '"4a6835d191bc4a2c"', '', 1, '{"thread":"","table":"grants","key":"4a6835d191bc4a2c","value":{"id":"4a6835d191bc4a2c","permission":"read Shop:Item(?)","grantedAt":1798761600000,"by":"maria"}}', 536099531);
INSERT INTO ac4a_state VALUES ('grants', 'org:acme', '"e656529987805395"', '', 4, '{"thread":"","table":"grants","key":"e656529987805395","value":{"id":"e656529987805395","permission":"buy Shop:Item(tea)","grantedAt":1798761600002,"uses":1}}', 1795882527);
INSERT INTO ac4a_state VALUES ('grants', 'kim', '"902fc3e7a6467c37"', '', 2, '{"thread":"","table":"grants","key":"902fc3e7a6467c37","value":{"id":"902fc3e7a6467c37","permission":"buy Shop:Item(jam)","grantedAt":1798761600012,"expiresAt":1798765200012,"lead":31536000000}}', 388092668);
INSERT INTO ac4a_state VALUES ('policies', 'org:acme', '"b74df08866e421b5a1e7"', '', 5, '{"thread":"","table":"policies","key":"b74df08866e421b5a1e7","value":{"c36b5c295c758c615c51":"budget"}}', 2300144366);
INSERT INTO ac4a_state VALUES ('policies', 'ann', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 26202613);
INSERT INTO ac4a_state VALUES ('policies', 'ann', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 1143285833);
INSERT INTO ac4a_state VALUES ('policies', 'bob', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 3447648564);
INSERT INTO ac4a_state VALUES ('policies', 'bob', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 1478299373);
INSERT INTO ac4a_state VALUES ('policies', 'kim', '"c3d3f9ccbad87c0e4874"', '', 1, '{"thread":"","table":"policies","key":"c3d3f9ccbad87c0e4874","value":{"6fc0a739baa7ffb5f318":"once_each"}}', 958199384);
INSERT INTO ac4a_state VALUES ('policies', 'kim', '"fa94d3bfdc04023bc060"', '', 1, '{"thread":"","table":"policies","key":"fa94d3bfdc04023bc060","value":{"848e7fcc05a7d22e9605":"rest"}}', 48605980);
INSERT INTO ac4a_state VALUES ('policy', 'org:acme', '""', '', 5, '{"thread":"","table":"policy","key":"","value":{"policy":"b74df08866e421b5a1e7","first":5}}', 2331510309);
INSERT INTO ac4a_state VALUES ('policy', 'ann', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 3086373753);
INSERT INTO ac4a_state VALUES ('policy', 'ann', '""', 'chat', 1, '{"thread":"chat","table":"policy","key":"","value":{"policy":"c3d3f9ccbad87c0e4874","first":1}}', 3460932647);
INSERT INTO ac4a_state VALUES ('policy', 'bob', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 2328852290);
INSERT INTO ac4a_state VALUES ('policy', 'kim', '""', '', 1, '{"thread":"","table":"policy","key":"","value":{"policy":"fa94d3bfdc04023bc060","first":1}}', 3062268354);
INSERT INTO ac4a_state VALUES ('policy', 'kim', '""', 'chat', 1, '{"thread":"chat","table":"policy","key":"","value":{"policy":"c3d3f9ccbad87c0e4874","first":1}}', 3524248962);
INSERT INTO ac4a_state VALUES ('pruned', 'org:acme', '""', '', 10, '{"thread":"","table":"pruned","key":"","value":{"position":8,"time":1798761600002}}', 2170271894);
INSERT INTO ac4a_state VALUES ('pruned', 'ann', '""', '', 7, '{"thread":"","table":"pruned","key":"","value":{"position":5,"time":1798761600002}}', 2585939156);
INSERT INTO ac4a_state VALUES ('pruned', 'bob', '""', '', 10, '{"thread":"","table":"pruned","key":"","value":{"position":8,"time":1798761600002}}', 3520171690);
INSERT INTO ac4a_state VALUES ('removals', 'org:acme', '"unlisted"', '', 9, '{"thread":"","table":"removals","key":"unlisted","value":9}', 1330402096);
INSERT INTO ac4a_state VALUES ('removals', 'ann', '"unlisted"', '', 6, '{"thread":"","table":"removals","key":"unlisted","value":6}', 857957427);
INSERT INTO ac4a_state VALUES ('removals', 'bob', '"unlisted"', '', 9, '{"thread":"","table":"removals","key":"unlisted","value":9}', 3048099473);
INSERT INTO ac4a_state VALUES ('resets', 'org:acme', '"c36b5c295c758c615c51"', '', 6, '{"thread":"","table":"resets","key":"c36b5c295c758c615c51","value":6}', 3662690684);
INSERT INTO ac4a_state VALUES ('retired', 'org:acme', '"c36b5c295c758c615c51"', '', 6, '{"thread":"","table":"retired","key":"c36b5c295c758c615c51","value":true}', 2788357617);
INSERT INTO ac4a_state VALUES ('shapes', 'org:acme', '"43dbfaa0313bb6e54e36"', '', 5, '{"thread":"","table":"shapes","key":"43dbfaa0313bb6e54e36","value":"c36b5c295c758c615c51"}', 1878562139);
INSERT INTO ac4a_state VALUES ('shapes', 'ann', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 2660400680);
INSERT INTO ac4a_state VALUES ('shapes', 'ann', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 3687309835);
INSERT INTO ac4a_state VALUES ('shapes', 'bob', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 2133037645);
INSERT INTO ac4a_state VALUES ('shapes', 'bob', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 980815470);
INSERT INTO ac4a_state VALUES ('shapes', 'kim', '"6fc0a739baa7ffb5f318"', '', 1, '{"thread":"","table":"shapes","key":"6fc0a739baa7ffb5f318","value":"6fc0a739baa7ffb5f318"}', 892453737);
INSERT INTO ac4a_state VALUES ('shapes', 'kim', '"848e7fcc05a7d22e9605"', '', 1, '{"thread":"","table":"shapes","key":"848e7fcc05a7d22e9605","value":"848e7fcc05a7d22e9605"}', 1885626186);
CREATE INDEX ac4a_entries_by_thread ON ac4a_entries (principal, thread, verdict, position);
CREATE INDEX ac4a_entries_by_verdict ON ac4a_entries (principal, verdict, position) WHERE length(verdict) > 0;
CREATE INDEX ac4a_state_by_position ON ac4a_state (principal, thread, position) WHERE position > 0;
CREATE INDEX ac4a_state_by_table ON ac4a_state (principal, thread, name) WHERE length(name) > 0;
