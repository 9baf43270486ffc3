BEGIN TRANSACTION;
CREATE TABLE ac4a_entries (
      principal TEXT NOT NULL, position BIGINT NOT NULL, time BIGINT NOT NULL,
      thread TEXT NOT NULL, verdict TEXT NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (principal, position)
    ) WITHOUT ROWID;
CREATE TABLE ac4a_format (version INTEGER NOT NULL);
INSERT INTO "ac4a_format" VALUES(1);
CREATE TABLE ac4a_heads (
      principal TEXT NOT NULL PRIMARY KEY,
      position BIGINT NOT NULL, time BIGINT NOT NULL, pruned BIGINT NOT NULL, erased BIGINT NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "ac4a_heads" VALUES('ann',7,1798761600000,7,0);
CREATE TABLE ac4a_state (
      name TEXT NOT NULL, principal TEXT NOT NULL, slot TEXT NOT NULL, thread TEXT NOT NULL,
      position BIGINT NOT NULL, data TEXT NOT NULL, checksum BIGINT NOT NULL,
      PRIMARY KEY (name, principal, slot, thread)
    ) WITHOUT ROWID;
INSERT INTO "ac4a_state" VALUES('9763f675db4f90b51aad','ann','"0c*"','',2,'{"thread":"","table":"9763f675db4f90b51aad","key":"0c*","value":{"total":1,"doubts":0,"first":2,"position":2,"time":1798761600000,"name":"enter"}}',3414352489);
INSERT INTO "ac4a_state" VALUES('9763f675db4f90b51aad','ann','"0c\"007\""','',2,'{"thread":"","table":"9763f675db4f90b51aad","key":"0c\"007\"","value":{"total":1,"doubts":0,"first":2,"position":2,"time":1798761600000,"name":"enter"}}',690214017);
INSERT INTO "ac4a_state" VALUES('9763f675db4f90b51aad','ann','"0c\"Inv-1\""','',4,'{"thread":"","table":"9763f675db4f90b51aad","key":"0c\"Inv-1\"","value":{"total":1,"doubts":0,"first":4,"position":4,"time":1798761600000,"name":"enter"}}',2260047356);
INSERT INTO "ac4a_state" VALUES('acd55c42b6de2e5bcea4','ann','"0c"','chat',6,'{"thread":"chat","table":"acd55c42b6de2e5bcea4","key":"0c","value":{"total":1,"doubts":0,"first":6,"position":6,"time":1798761600000,"name":"get"}}',906808906);
INSERT INTO "ac4a_state" VALUES('grants','ann','"8141edcd9e6d609d"','',1,'{"thread":"","table":"grants","key":"8141edcd9e6d609d","value":{"id":"8141edcd9e6d609d","permission":"read Bills:Id(a, b)","grantedAt":1798761600000}}',1037016837);
INSERT INTO "ac4a_state" VALUES('policies','ann','"1ae67c4dadd98a045e51"','',2,'{"thread":"","table":"policies","key":"1ae67c4dadd98a045e51","value":{"9763f675db4f90b51aad":"four_eyes"}}',1536027193);
INSERT INTO "ac4a_state" VALUES('policies','ann','"3c824c4e25a0e4f96c42"','',2,'{"thread":"","table":"policies","key":"3c824c4e25a0e4f96c42","value":{"acd55c42b6de2e5bcea4":"twice"}}',2099208546);
INSERT INTO "ac4a_state" VALUES('policy','ann','""','',2,'{"thread":"","table":"policy","key":"","value":{"policy":"1ae67c4dadd98a045e51","first":2}}',2999606851);
INSERT INTO "ac4a_state" VALUES('policy','ann','""','chat',2,'{"thread":"chat","table":"policy","key":"","value":{"policy":"3c824c4e25a0e4f96c42","first":2}}',415400231);
CREATE INDEX ac4a_entries_by_thread ON ac4a_entries (principal, thread, verdict, position);
CREATE INDEX ac4a_entries_by_verdict ON ac4a_entries (principal, verdict, position) WHERE length(verdict) > 0;
CREATE INDEX ac4a_state_by_position ON ac4a_state (principal, thread, position) WHERE position > 0;
COMMIT;
