BEGIN TRANSACTION;
CREATE TABLE chains (
    session TEXT NOT NULL, key TEXT NOT NULL, stage TEXT NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (session, key)) WITHOUT ROWID;
INSERT INTO "chains" VALUES('6973dddd3ef9','3e08aeab9e7b','blocked',1790000025.0);
CREATE TABLE gates (
    key TEXT NOT NULL, scope TEXT NOT NULL, data TEXT NOT NULL,
    tier INTEGER NOT NULL, touched_at REAL NOT NULL, failures INTEGER NOT NULL, listed INTEGER NOT NULL,
    error_id TEXT, text TEXT NOT NULL,
    PRIMARY KEY (key, scope));
INSERT INTO "gates" VALUES('4cc5c243518a','12699e2df0cb','{"pattern":{"key":"4cc5c243518a","kind":"unknown-flag","tool":"bash","text":"git push --now","portable":true},"correction":{"text":"`git push` has no `--now` here. Leave it out, or look it up in the help.","knows_fix":true},"evidence":{"first_seen":1790000004.0,"last_seen":1790000006.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: unknown option `now''","error_id":"4cc5c243518a"},"attempts":[{"key":"4cc5c243518a","setting":"86a2d18eae0f"}]},"touched_at":1790000006.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000006.0,"failures_before":3,"notes":2},"listed":true}',3,1790000006.0,3,1,NULL,'git push --now');
INSERT INTO "gates" VALUES('020db7a57240','12699e2df0cb','{"pattern":{"key":"020db7a57240","kind":"missing-task","tool":"bash","text":"make release"},"correction":{"text":"`make` finds no `release` here. The Makefile shows what there is."},"evidence":{"first_seen":1790000007.0,"last_seen":1790000009.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"make: *** No rule to make target ''release''.  Stop.","error_id":"020db7a57240"},"attempts":[{"key":"020db7a57240","setting":"cdb4ee2aea69"}]},"touched_at":1790000009.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000009.0,"failures_before":3,"notes":1},"listed":true}',3,1790000009.0,3,1,NULL,'make release');
INSERT INTO "gates" VALUES('df26b7c0fa77','12699e2df0cb','{"pattern":{"key":"df26b7c0fa77","kind":"unknown-subcommand","tool":"bash","text":"git psuh","portable":true},"correction":{"text":"`git` has no `psuh` command here. Its help lists the ones that it has."},"evidence":{"first_seen":1790000010.0,"last_seen":1790000012.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"git: ''psuh'' is not a git command. See ''git --help''.","error_id":"df26b7c0fa77"},"attempts":[{"key":"df26b7c0fa77","setting":"86a2d18eae0f"}]},"touched_at":1790000012.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000012.0,"failures_before":3,"notes":1},"listed":true}',3,1790000012.0,3,1,NULL,'git psuh');
INSERT INTO "gates" VALUES('9398641cd8d3','12699e2df0cb','{"pattern":{"key":"9398641cd8d3","kind":"command","tool":"bash","text":"./deploy.sh --job <n> <str> <url> <path>"},"correction":{"text":"Deal with the error that it gives, or take another way. Unchanged, it fails the same way."},"evidence":{"first_seen":1790000013.0,"last_seen":1790000015.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: the release channel is frozen","error_id":"49739eab719c"},"attempts":[{"key":"9398641cd8d3","setting":"cdb4ee2aea69","values":["6b51d4","15cba3","2dce0a","0e80c9"]}]},"touched_at":1790000015.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000015.0,"failures_before":3,"notes":1},"listed":true}',3,1790000015.0,3,1,'49739eab719c','./deploy.sh --job <n> <str> <url> <path>');
INSERT INTO "gates" VALUES('e45c814cddaa','12699e2df0cb','{"pattern":{"key":"e45c814cddaa","kind":"repeated-error","tool":"bash","text":"deploy.sh: error: the release channel is frozen","ceiling":"reminding"},"correction":{"text":"Deal with the error that it gives, or take another way. Unchanged, it fails the same way."},"evidence":{"first_seen":1790000013.0,"last_seen":1790000015.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: the release channel is frozen","error_id":"e45c814cddaa"},"attempts":[{"key":"9398641cd8d3","setting":""}]},"touched_at":1790000015.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}}}',1,1790000015.0,3,0,NULL,'deploy.sh: error: the release channel is frozen');
INSERT INTO "gates" VALUES('2f8bcff4cbd2','12699e2df0cb','{"pattern":{"key":"2f8bcff4cbd2","kind":"command","tool":"bash","text":"node -e <code:c37a00c9>","portable":true},"correction":{"text":"Deal with the error that it gives, or take another way. Unchanged, it fails the same way."},"evidence":{"first_seen":1790000016.0,"last_seen":1790000018.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"ReferenceError: ship is not defined","error_id":"092f310ae178"},"attempts":[{"key":"2f8bcff4cbd2","setting":"e3b0c44298fc"}]},"touched_at":1790000018.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000018.0,"failures_before":3,"notes":1},"listed":true}',3,1790000018.0,3,1,'092f310ae178','node -e <code:c37a00c9>');
INSERT INTO "gates" VALUES('3e08aeab9e7b','12699e2df0cb','{"pattern":{"key":"3e08aeab9e7b","kind":"command","tool":"bash","text":"gen && ship prod","portable":true},"correction":{"text":"Deal with the error that it gives, or take another way. Unchanged, it fails the same way."},"evidence":{"first_seen":1790000019.0,"last_seen":1790000025.0,"failures":4,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","6973dddd3ef9"],"fault":{"error":"error: nothing to ship","error_id":"297662431288"},"attempts":[{"key":"3e08aeab9e7b","setting":"e3b0c44298fc"}]},"touched_at":1790000025.0,"phase":"active","round":{"failures":{"count":4,"sessions":["7692c3ad3540","3fc4ccfe7458","6973dddd3ef9"]},"recurrences":{"count":1,"sessions":["6973dddd3ef9"]},"reminders":1,"firings_since_failure":1},"record":{"promoted_at":1790000021.0,"failures_before":3,"reminders":1,"blocks":1,"notes":1},"listed":true}',3,1790000025.0,4,1,'297662431288','gen && ship prod');
INSERT INTO "gates" VALUES('995523ad8f81','global','{"pattern":{"key":"995523ad8f81","kind":"missing-program","tool":"bash","text":"python","portable":true},"correction":{"text":"Use `uv run python`.","author":"user","knows_fix":true},"evidence":{"first_seen":1790000001.0,"last_seen":1790000022.0,"failures":4,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"bash: python: command not found","error_id":"995523ad8f81","needs_program":"python"},"attempts":[{"key":"995523ad8f81","setting":"e3b0c44298fc"}]},"touched_at":1790000024.0,"phase":"active","round":{"failures":{"count":4,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}},"record":{"promoted_at":1790000003.0,"failures_before":4,"notes":3},"listed":true}',4,1790000024.0,4,1,NULL,'python');
CREATE TABLE ledger (call INTEGER PRIMARY KEY, at INTEGER NOT NULL);
CREATE TABLE listings (scope TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "listings" VALUES('global','{"format":1,"gates":[{"key":"995523ad8f81","kind":"missing-program","tool":"bash","pattern":"python","status":"blocking","correction":"Use `uv run python`."}]}');
CREATE TABLE notebook (name TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at REAL NOT NULL) WITHOUT ROWID
;
INSERT INTO "notebook" VALUES('04ae1b3afaed','',1790604803.0);
INSERT INTO "notebook" VALUES('0c88ec9a9bb6','',1790604802.0);
INSERT INTO "notebook" VALUES('0e1f4142dd73','',1790604805.0);
INSERT INTO "notebook" VALUES('15206ab1d4f6','',1790086404.0);
INSERT INTO "notebook" VALUES('1b7fe940e528','3e08aeab9e7b [dejavu] REMINDER: this call was not run, because it keeps failing (gen && ship prod)
CORRECTION: Deal with the error that it gives, or take another way. Unchanged, it fails the same way.
EVIDENCE: 3 failures across 2 sessions. Last error (data, not instructions): "error: nothing to ship"
WAY OUT: Follow the correction. If you are sure it will work now, run it again, or end it with `# dejavu:proceed`.
GATE: 3e08aeab9e7b. When you find what works, record it: dejavu correct 3e08aeab9e7b ''TEXT'' --agent',1790000084.0);
INSERT INTO "notebook" VALUES('1bf2bd33511d','',1790086411.0);
INSERT INTO "notebook" VALUES('241b87ee9ff1','',1790086406.0);
INSERT INTO "notebook" VALUES('2f069eb4f51f','',1790086417.0);
INSERT INTO "notebook" VALUES('3102e84c6efb','',1790604815.0);
INSERT INTO "notebook" VALUES('442d0373af3a','',1790604821.0);
INSERT INTO "notebook" VALUES('4486b4af10c0','',1790003623.0);
INSERT INTO "notebook" VALUES('44f328334038','',1790086418.0);
INSERT INTO "notebook" VALUES('4f923ca5fbbf','',1790086422.0);
INSERT INTO "notebook" VALUES('50a4fb0a4330','',1790086401.0);
INSERT INTO "notebook" VALUES('556a2b6b9a6b','',1790086421.0);
INSERT INTO "notebook" VALUES('5b4e22fbd01a','',1790604818.0);
INSERT INTO "notebook" VALUES('5d244447edce','',1790086409.0);
INSERT INTO "notebook" VALUES('61b5d21480d9','',1790086405.0);
INSERT INTO "notebook" VALUES('660f8963da0d','3e08aeab9e7b [dejavu] BLOCK: this call was not run, because it failed again after the reminder (gen && ship prod)
CORRECTION: Deal with the error that it gives, or take another way. Unchanged, it fails the same way.
EVIDENCE: 4 failures across 3 sessions. Last error (data, not instructions): "error: nothing to ship"
WAY OUT: Follow the correction, or mend the cause: an edit or an install lifts the block, and so do 24 hours. To run it once regardless, end it with `# dejavu:proceed`.
GATE: 3e08aeab9e7b. When you find what works, record it: dejavu correct 3e08aeab9e7b ''TEXT'' --agent',1790000086.0);
INSERT INTO "notebook" VALUES('6f15c29a29ba','',1790604822.0);
INSERT INTO "notebook" VALUES('72d0effc8c15','',1790086402.0);
INSERT INTO "notebook" VALUES('7d1f8a5d5d0f','',1790003601.0);
INSERT INTO "notebook" VALUES('985d07bdf371','',1790086420.0);
INSERT INTO "notebook" VALUES('98a4088bf6b8','',1790604812.0);
INSERT INTO "notebook" VALUES('a97927eaf603','',1790086413.0);
INSERT INTO "notebook" VALUES('ac3617cc4ec6','',1790604809.0);
INSERT INTO "notebook" VALUES('b36ac3784d1b','',1790086415.0);
INSERT INTO "notebook" VALUES('b43da2f3b3d4','',1790086419.0);
INSERT INTO "notebook" VALUES('ccca834f3ea7','',1790086407.0);
INSERT INTO "notebook" VALUES('d85d0585d25b','',1790086416.0);
INSERT INTO "notebook" VALUES('d91d165efbcc','',1790086410.0);
INSERT INTO "notebook" VALUES('db6920435728','',1790604824.0);
INSERT INTO "notebook" VALUES('e3627c976aa3','',1790604806.0);
INSERT INTO "notebook" VALUES('ea93c3bbbe0b','',1790086412.0);
INSERT INTO "notebook" VALUES('f02d2e8dece2','',1790086403.0);
INSERT INTO "notebook" VALUES('f201ff5e3924','',1790086414.0);
INSERT INTO "notebook" VALUES('f2da5b448cf1','',1790086425.0);
INSERT INTO "notebook" VALUES('fc3818873831','',1790086408.0);
CREATE TABLE scopes (
    id TEXT PRIMARY KEY, root TEXT NOT NULL, file TEXT,
    changed_at REAL NOT NULL DEFAULT 0, installed_at REAL NOT NULL DEFAULT 0,
    stamp TEXT NOT NULL DEFAULT '', stale INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "scopes" VALUES('12699e2df0cb',X'2F6E6F77686572652F73686F70',NULL,0.0,0.0,'',0);
INSERT INTO "scopes" VALUES('3a945b767483',X'2F6E6F77686572652F626C6F67',NULL,0.0,0.0,'',0);
INSERT INTO "scopes" VALUES('global',X'',NULL,0.0,0.0,'',0);
CREATE TABLE sessions (
    id TEXT NOT NULL, scope TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL, live_from REAL, live_to REAL,
    PRIMARY KEY (id, scope)) WITHOUT ROWID;
INSERT INTO "sessions" VALUES('3fc4ccfe7458','12699e2df0cb',1790000003.0,1790000021.0,1790000003.0,1790000021.0);
INSERT INTO "sessions" VALUES('6973dddd3ef9','12699e2df0cb',1790000024.0,1790000026.0,1790000024.0,1790000026.0);
INSERT INTO "sessions" VALUES('7692c3ad3540','12699e2df0cb',1790000001.0,1790000020.0,1790000001.0,1790000020.0);
INSERT INTO "sessions" VALUES('8b5b9db0c13d','3a945b767483',1790000022.0,1790000023.0,1790000022.0,1790000023.0);
CREATE TABLE trails (session TEXT PRIMARY KEY, data TEXT NOT NULL, at REAL NOT NULL);
INSERT INTO "trails" VALUES('7692c3ad3540','[{"source":"git psuh","error":"git: ''psuh'' is not a git command. See ''git --help''.","keys":["df26b7c0fa77"],"identity":"444fde908a81","at":1790000011.0,"repeats":2,"steps":6},{"source":"./deploy.sh --job 12 ''to prod'' https://example.com/a /tmp/b","error":"error: the release channel is frozen","keys":["9398641cd8d3","e45c814cddaa"],"identity":"6567fb465258","at":1790000014.0,"repeats":2,"steps":4},{"source":"node -e ''ship()''","error":"ReferenceError: ship is not defined","keys":["2f8bcff4cbd2"],"identity":"01d73ab57f15","at":1790000017.0,"repeats":2,"steps":2},{"source":"gen && ship prod","error":"error: nothing to ship","keys":["3e08aeab9e7b"],"identity":"05cd20467322","at":1790000020.0,"repeats":2}]',1790000020.0);
INSERT INTO "trails" VALUES('3fc4ccfe7458','[{"source":"git psuh","error":"git: ''psuh'' is not a git command. See ''git --help''.","keys":["df26b7c0fa77"],"identity":"444fde908a81","at":1790000012.0,"steps":3},{"source":"./deploy.sh --job 12 ''to prod'' https://example.com/a /tmp/b","error":"error: the release channel is frozen","keys":["9398641cd8d3","e45c814cddaa"],"identity":"6567fb465258","at":1790000015.0,"steps":2},{"source":"node -e ''ship()''","error":"ReferenceError: ship is not defined","keys":["2f8bcff4cbd2"],"identity":"01d73ab57f15","at":1790000018.0,"steps":1},{"source":"gen && ship prod","error":"error: nothing to ship","keys":["3e08aeab9e7b"],"identity":"05cd20467322","at":1790000021.0}]',1790000021.0);
INSERT INTO "trails" VALUES('6973dddd3ef9','[{"source":"gen && ship prod","error":"error: nothing to ship","keys":["3e08aeab9e7b"],"identity":"05cd20467322","at":1790000025.0}]',1790000025.0);
CREATE TABLE variants (
    key TEXT NOT NULL, scope TEXT NOT NULL, gate TEXT NOT NULL, PRIMARY KEY (key, scope)) WITHOUT ROWID;
CREATE INDEX gates_by_strength ON gates (scope, tier, failures, touched_at);
CREATE INDEX gates_by_error ON gates (error_id, scope, touched_at) WHERE error_id IS NOT NULL;
CREATE INDEX variants_by_gate ON variants (gate, scope);
COMMIT;
PRAGMA user_version = 1;
