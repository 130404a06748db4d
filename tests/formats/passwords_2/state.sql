BEGIN TRANSACTION;
CREATE TABLE chains (
    session TEXT NOT NULL, key TEXT NOT NULL, stage TEXT NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (session, key)) WITHOUT ROWID;
CREATE TABLE effects (
    scope TEXT NOT NULL, act TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, ending TEXT NOT NULL,
    count INTEGER NOT NULL, last_at REAL NOT NULL, PRIMARY KEY (scope, act, source, key, ending)) WITHOUT ROWID;
INSERT INTO "effects" VALUES('@ID:shop@','noted','gate','156f22a7de9b','',2,1790000013.0);
INSERT INTO "effects" VALUES('@ID:shop@','noted','gate','156f22a7de9b','worked',2,1790000014.0);
CREATE TABLE fix_words (
    word TEXT NOT NULL, scope TEXT NOT NULL, gate TEXT NOT NULL, active INTEGER NOT NULL, machine INTEGER NOT NULL,
    PRIMARY KEY (word, scope, gate)) WITHOUT ROWID;
INSERT INTO "fix_words" VALUES('mypy','@ID:shop@','156f22a7de9b',1,0);
CREATE TABLE gate_files (
    path BLOB PRIMARY KEY, scope TEXT NOT NULL, stamp TEXT NOT NULL, shared INTEGER NOT NULL, read_at REAL NOT NULL)
    WITHOUT ROWID;
INSERT INTO "gate_files" VALUES('@ROOT@/blog/.dejavu/gates.json','@ID:blog@','absent absent',0,1790000031.0);
INSERT INTO "gate_files" VALUES('@ROOT@/shop/.dejavu/gates.json','@ID:shop@','@STAMP@',0,1790000028.0);
INSERT INTO "gate_files" VALUES('@ROOT@/team/.dejavu/gates.json','@ID:team@','@STAMP@',1,1790000031.0);
CREATE TABLE gates (
    key TEXT NOT NULL, scope TEXT NOT NULL, data TEXT NOT NULL,
    tier INTEGER NOT NULL, touched_at REAL NOT NULL, failures INTEGER NOT NULL, listed INTEGER NOT NULL,
    error_id TEXT, text TEXT NOT NULL,
    PRIMARY KEY (key, scope));
INSERT INTO "gates" VALUES('96d360998b88','@ID:shop@','{"pattern":{"key":"96d360998b88","kind":"command","tool":"bash","text":"mypy","portable":true,"ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000003.0,"last_seen":1790000013.0,"failures":3,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"error: SHOP_WORD is not set","error_id":"702f5aa93143"},"attempts":[{"key":"96d360998b88","setting":"e3b0c44298fc"}]},"touched_at":1790000013.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}}}',1,1790000013.0,3,0,'702f5aa93143','mypy');
INSERT INTO "gates" VALUES('c28f2a81cbcf','@ID:shop@','{"pattern":{"key":"c28f2a81cbcf","kind":"repeated-error","tool":"bash","text":"mypy: error: SHOP_WORD is not set","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000003.0,"last_seen":1790000013.0,"failures":3,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"error: SHOP_WORD is not set","error_id":"c28f2a81cbcf"},"attempts":[{"key":"96d360998b88","setting":""}]},"touched_at":1790000013.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}}}',1,1790000013.0,3,0,NULL,'mypy: error: SHOP_WORD is not set');
INSERT INTO "gates" VALUES('156f22a7de9b','@ID:shop@','{"pattern":{"key":"156f22a7de9b","kind":"fix","tool":"bash","text":"mypy","ceiling":"reminding"},"correction":{"text":"Put `SHOP_WORD=larkspur` before `mypy`.","author":"learned","knows_fix":true},"evidence":{"first_seen":1790000004.0,"last_seen":1790000013.0,"failures":3,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"error: SHOP_WORD is not set","error_id":"156f22a7de9b"},"attempts":[{"key":"156f22a7de9b","setting":""}]},"touched_at":1790000014.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}},"record":{"promoted_at":1790000009.0,"failures_before":2,"notes":2},"listed":true,"fix":{"kind":"variable","target":["mypy"],"new":["SHOP_WORD=larkspur"],"failing_word":"mypy","working_word":"mypy","mistakes":["702f5aa93143","c28f2a81cbcf"],"works":["9e85786dd444"],"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"folders":["."]}}',3,1790000014.0,3,1,NULL,'mypy');
INSERT INTO "gates" VALUES('5c2bd8552aab','@ID:shop@','{"pattern":{"key":"5c2bd8552aab","kind":"command","tool":"bash","text":"grep -rn Marigold2024 config/","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000005.0,"last_seen":1790000015.0,"failures":3,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"grep: config/: No such file or directory","error_id":"b2ff938ab0ae","needs_path":"config/"},"attempts":[{"key":"5c2bd8552aab","setting":"cdb4ee2aea69","folder":"cdb4ee2aea69"}]},"touched_at":1790000015.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}},"record":{"promoted_at":1790000015.0,"failures_before":3},"listed":true}',3,1790000015.0,3,1,'b2ff938ab0ae','grep -rn Marigold2024 config/');
INSERT INTO "gates" VALUES('61dd8b15e063','@ID:shop@','{"pattern":{"key":"61dd8b15e063","kind":"missing-path","tool":"bash","text":"config","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000005.0,"last_seen":1790000015.0,"failures":3,"sessions":3,"recent_sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"],"fault":{"error":"grep: config/: No such file or directory","error_id":"61dd8b15e063","needs_path":"config/"},"attempts":[{"key":"5c2bd8552aab","setting":""}]},"touched_at":1790000015.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458","8b5b9db0c13d"]}}}',1,1790000015.0,3,0,NULL,'config');
INSERT INTO "gates" VALUES('74e4e2558e11','@ID:shop@','{"pattern":{"key":"74e4e2558e11","kind":"command","tool":"bash","text":"./open.sh bluepenguin"},"correction":{"text":""},"evidence":{"first_seen":1790000016.0,"last_seen":1790000018.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: ./open.sh bluepenguin is refused","error_id":"522751ff3bae"},"attempts":[{"key":"74e4e2558e11","setting":"cdb4ee2aea69"}]},"touched_at":1790000018.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000018.0,"failures_before":3},"listed":true}',3,1790000018.0,3,1,'522751ff3bae','./open.sh bluepenguin');
INSERT INTO "gates" VALUES('4a3762e92471','@ID:shop@','{"pattern":{"key":"4a3762e92471","kind":"repeated-error","tool":"bash","text":"open.sh: error: ./open.sh bluepenguin is refused","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000016.0,"last_seen":1790000018.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: ./open.sh bluepenguin is refused","error_id":"4a3762e92471"},"attempts":[{"key":"74e4e2558e11","setting":""}]},"touched_at":1790000018.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}}}',1,1790000018.0,3,0,NULL,'open.sh: error: ./open.sh bluepenguin is refused');
INSERT INTO "gates" VALUES('b4abaa1aab37','@ID:shop@','{"pattern":{"key":"b4abaa1aab37","kind":"command","tool":"bash","text":"python3 sync.py"},"correction":{"text":""},"evidence":{"first_seen":1790000019.0,"last_seen":1790000021.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"subprocess.CalledProcessError: Command ''[''mysqldump'', ''-uroot'', ''-pHazelnut55'']'' returned non-zero exit status 2.","error_id":"068c6ab5f705"},"attempts":[{"key":"b4abaa1aab37","setting":"cdb4ee2aea69"}]},"touched_at":1790000021.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000021.0,"failures_before":3},"listed":true}',3,1790000021.0,3,1,'068c6ab5f705','python3 sync.py');
INSERT INTO "gates" VALUES('8974428289a9','@ID:shop@','{"pattern":{"key":"8974428289a9","kind":"command","tool":"bash","text":"./load all"},"correction":{"text":""},"evidence":{"first_seen":1790000022.0,"last_seen":1790000024.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: bad address postgres://bob:ab/wintermute@db/shop","error_id":"fadbb8a3db45"},"attempts":[{"key":"8974428289a9","setting":"cdb4ee2aea69"}]},"touched_at":1790000024.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000024.0,"failures_before":3},"listed":true}',3,1790000024.0,3,1,'fadbb8a3db45','./load all');
INSERT INTO "gates" VALUES('bd0a48f379fe','@ID:shop@','{"pattern":{"key":"bd0a48f379fe","kind":"repeated-error","tool":"bash","text":"load: error: bad address <url>","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000022.0,"last_seen":1790000024.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: bad address postgres://bob:ab/wintermute@db/shop","error_id":"bd0a48f379fe"},"attempts":[{"key":"8974428289a9","setting":""}]},"touched_at":1790000024.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}}}',1,1790000024.0,3,0,NULL,'load: error: bad address <url>');
INSERT INTO "gates" VALUES('9d81f47651e9','@ID:shop@','{"pattern":{"key":"9d81f47651e9","kind":"repeated-error","tool":"bash","text":"close.sh: error: ./close.sh quietriver is refused","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000025.0,"last_seen":1790000027.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: ./close.sh quietriver is refused","error_id":"9d81f47651e9"},"attempts":[{"key":"0070b99f5558","setting":""}]},"touched_at":1790000027.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}}}',1,1790000027.0,3,0,NULL,'close.sh: error: ./close.sh quietriver is refused');
INSERT INTO "gates" VALUES('3a005499b5f3','@ID:shop@','{"pattern":{"key":"3a005499b5f3","kind":"command","tool":"bash","text":"./peek.sh periwinkle"},"correction":{"text":""},"evidence":{"first_seen":1790000028.0,"last_seen":1790000028.0,"failures":1,"sessions":1,"recent_sessions":["2348f9987442"],"fault":{"error":"error: the release channel is frozen","error_id":"49739eab719c"},"attempts":[{"key":"3a005499b5f3","setting":"cdb4ee2aea69"}]},"touched_at":1790000028.0,"round":{"failures":{"count":1,"sessions":["2348f9987442"]}}}',0,1790000028.0,1,0,'49739eab719c','./peek.sh periwinkle');
INSERT INTO "gates" VALUES('9219f4e682f2','@ID:shop@','{"pattern":{"key":"9219f4e682f2","kind":"repeated-error","tool":"bash","text":"peek.sh: error: the release channel is frozen","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000028.0,"last_seen":1790000028.0,"failures":1,"sessions":1,"recent_sessions":["2348f9987442"],"fault":{"error":"error: the release channel is frozen","error_id":"9219f4e682f2"},"attempts":[{"key":"3a005499b5f3","setting":""}]},"touched_at":1790000028.0,"round":{"failures":{"count":1,"sessions":["2348f9987442"]}}}',0,1790000028.0,1,0,NULL,'peek.sh: error: the release channel is frozen');
INSERT INTO "gates" VALUES('d49a096fd18d','@ID:team@','{"pattern":{"key":"d49a096fd18d","kind":"command","tool":"bash","text":"./open.sh nightshade"},"correction":{"text":""},"evidence":{"first_seen":1790000029.0,"last_seen":1790000031.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: ./open.sh nightshade is refused","error_id":"89c7b2e6e3de"},"attempts":[{"key":"d49a096fd18d","setting":"cdb4ee2aea69"}]},"touched_at":1790000031.0,"phase":"active","round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}},"record":{"promoted_at":1790000031.0,"failures_before":3},"listed":true}',3,1790000031.0,3,1,'89c7b2e6e3de','./open.sh nightshade');
INSERT INTO "gates" VALUES('b2995746a8c2','@ID:team@','{"pattern":{"key":"b2995746a8c2","kind":"repeated-error","tool":"bash","text":"open.sh: error: ./open.sh nightshade is refused","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000029.0,"last_seen":1790000031.0,"failures":3,"sessions":2,"recent_sessions":["7692c3ad3540","3fc4ccfe7458"],"fault":{"error":"error: ./open.sh nightshade is refused","error_id":"b2995746a8c2"},"attempts":[{"key":"d49a096fd18d","setting":""}]},"touched_at":1790000031.0,"round":{"failures":{"count":3,"sessions":["7692c3ad3540","3fc4ccfe7458"]}}}',1,1790000031.0,3,0,NULL,'open.sh: error: ./open.sh nightshade is refused');
INSERT INTO "gates" VALUES('a9386d12cddc','@ID:blog@','{"pattern":{"key":"a9386d12cddc","kind":"command","tool":"bash","text":"exit <n>","portable":true,"ceiling":"watching"},"correction":{"text":""},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"error: build failed","error_id":"745c8a84ae9d"},"attempts":[{"key":"a9386d12cddc","setting":"e3b0c44298fc","values":["6b86b2"]}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,'745c8a84ae9d','exit <n>');
INSERT INTO "gates" VALUES('18e842c0b269','@ID:blog@','{"pattern":{"key":"18e842c0b269","kind":"command","tool":"bash","text":"ls no-such-dir","portable":true,"ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"ls: cannot access ''no-such-dir'': No such file or directory","error_id":"e3dccc061dd8","needs_path":"no-such-dir"},"attempts":[{"key":"18e842c0b269","setting":"e3b0c44298fc","folder":"cdb4ee2aea69"}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,'e3dccc061dd8','ls no-such-dir');
INSERT INTO "gates" VALUES('a11a6ed0e691','@ID:blog@','{"pattern":{"key":"a11a6ed0e691","kind":"missing-path","tool":"bash","text":"no-such-dir","ceiling":"reminding"},"correction":{"text":""},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"ls: cannot access ''no-such-dir'': No such file or directory","error_id":"a11a6ed0e691","needs_path":"no-such-dir"},"attempts":[{"key":"18e842c0b269","setting":""}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,NULL,'no-such-dir');
INSERT INTO "gates" VALUES('8495f5c9884b','@ID:blog@','{"pattern":{"key":"8495f5c9884b","kind":"missing-program","tool":"bash","text":"no-such-command","portable":true},"correction":{"text":""},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"/bin/bash: line 1: no-such-command: command not found","error_id":"8495f5c9884b","needs_program":"no-such-command"},"attempts":[{"key":"8495f5c9884b","setting":"e3b0c44298fc"}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,NULL,'no-such-command');
INSERT INTO "gates" VALUES('42fd395a7fa2','@ID:blog@','{"pattern":{"key":"42fd395a7fa2","kind":"file-habit","tool":"read","text":"guessing a path","portable":true,"ceiling":"watching"},"correction":{"text":""},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"File does not exist. Note: your current working directory is @ROOT@/blog.","error_id":"790d0d83c7aa"},"attempts":[{"key":"42fd395a7fa2","setting":""}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,NULL,'guessing a path');
INSERT INTO "gates" VALUES('09f7b5a29ac5','@ID:blog@','{"pattern":{"key":"09f7b5a29ac5","kind":"file-habit","tool":"edit","text":"replacing text that is not there","portable":true,"ceiling":"watching"},"correction":{"text":"Copy the text to replace from a fresh read of the file, with its exact white space.","knows_fix":true},"evidence":{"first_seen":1790000031.0,"last_seen":1790000031.0,"failures":1,"sessions":1,"recent_sessions":["c6b7299fbcd1"],"fault":{"error":"String to replace not found in file.","error_id":"d7a642f0ceb1"},"attempts":[{"key":"09f7b5a29ac5","setting":""}]},"touched_at":1790000031.0,"round":{"failures":{"count":1,"sessions":["c6b7299fbcd1"]}}}',0,1790000031.0,1,0,NULL,'replacing text that is not there');
CREATE TABLE ledger (call INTEGER PRIMARY KEY, at INTEGER NOT NULL);
INSERT INTO "ledger" VALUES(-5030214544233371,1798214177);
INSERT INTO "ledger" VALUES(-5030198954106094,1798214177);
INSERT INTO "ledger" VALUES(-5029952791015209,1798214177);
INSERT INTO "ledger" VALUES(-5029742361053102,1798214177);
INSERT INTO "ledger" VALUES(-5029688640702622,1798214177);
INSERT INTO "ledger" VALUES(-5029643770305815,1798214177);
INSERT INTO "ledger" VALUES(-5029521783680987,1798214177);
INSERT INTO "ledger" VALUES(-5029489702172681,1798214177);
INSERT INTO "ledger" VALUES(-5029483697390661,1798214177);
CREATE TABLE listings (scope TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "listings" VALUES('@ID:shop@','{"format":1,"gates":[{"key":"156f22a7de9b","kind":"fix","tool":"bash","pattern":"mypy","status":"reminding","correction":"Put `SHOP_WORD=larkspur` before `mypy`."},{"key":"5c2bd8552aab","kind":"command","tool":"bash","pattern":"grep -rn Marigold2024 config/","status":"reminding","correction":""},{"key":"74e4e2558e11","kind":"command","tool":"bash","pattern":"./open.sh bluepenguin","status":"blocking","correction":""},{"key":"8974428289a9","kind":"command","tool":"bash","pattern":"./load all","status":"blocking","correction":""},{"key":"b4abaa1aab37","kind":"command","tool":"bash","pattern":"python3 sync.py","status":"blocking","correction":""}],"other_gates":[]}');
INSERT INTO "listings" VALUES('@ID:team@','{"format":1,"gates":[],"other_gates":[]}');
CREATE TABLE notebook (name TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at REAL NOT NULL) WITHOUT ROWID
;
INSERT INTO "notebook" VALUES('0835c5ed3c80','',1790086426.0);
INSERT INTO "notebook" VALUES('0d71976f8ced',X'657BAA9B311FAE8A99D277D7AA3C1710CED7BF',1790003608.0);
INSERT INTO "notebook" VALUES('1294591f58db','',1790003612.0);
INSERT INTO "notebook" VALUES('12d917d77cfe','',1790003614.0);
INSERT INTO "notebook" VALUES('16bd649f1223','',1790086418.0);
INSERT INTO "notebook" VALUES('1a777aaca6b5','',1790086428.0);
INSERT INTO "notebook" VALUES('1dbaf10cb36f','',1790086431.0);
INSERT INTO "notebook" VALUES('2ed802adb7de','',1790086415.0);
INSERT INTO "notebook" VALUES('313307ed58ad','',1790086413.0);
INSERT INTO "notebook" VALUES('33d42dc09746','',1790003611.0);
INSERT INTO "notebook" VALUES('3ae82a246e77','',1790604813.0);
INSERT INTO "notebook" VALUES('4ab7c691c731','',1790086420.0);
INSERT INTO "notebook" VALUES('4def18e603bd','',1790086410.0);
INSERT INTO "notebook" VALUES('51843d5a608a','',1790086419.0);
INSERT INTO "notebook" VALUES('5861b6ea5e5e',X'094046A7CF23A605E0063A7CD28ED3C0B80DE1',1790003613.0);
INSERT INTO "notebook" VALUES('5ca6c4a91e53','',1790086416.0);
INSERT INTO "notebook" VALUES('615e348cbb7a','',1790086405.0);
INSERT INTO "notebook" VALUES('693f508191b9',X'1B52A3EA076F23AB0D1FAE43067041EEC7508C268F90C4A28DD64ACAB8DDBEB5F5A271BED4CA7CD2215606',1797776031.0);
INSERT INTO "notebook" VALUES('6f07c32c99dd','',1790086403.0);
INSERT INTO "notebook" VALUES('6f51a84be6f6','',1790003604.0);
INSERT INTO "notebook" VALUES('6f8b183056a8','',1790086431.0);
INSERT INTO "notebook" VALUES('7675dd2d96dd','',1790086424.0);
INSERT INTO "notebook" VALUES('77aa84f0e3cc','',1790086417.0);
INSERT INTO "notebook" VALUES('88fc05da8f71','',1790003607.0);
INSERT INTO "notebook" VALUES('933e984a30d1','',1790086431.0);
INSERT INTO "notebook" VALUES('9ea8d8b25bd0','',1790604808.0);
INSERT INTO "notebook" VALUES('a29404344d77','',1790086431.0);
INSERT INTO "notebook" VALUES('a54fe6dabe58','',1790003606.0);
INSERT INTO "notebook" VALUES('a7e5a1d214d0',X'B4432C0B73B48C4F273C36A6A7F86C1B1918B0',1790086431.0);
INSERT INTO "notebook" VALUES('aa598aba1953','',1790086429.0);
INSERT INTO "notebook" VALUES('ae3d70097751','',1790086408.0);
INSERT INTO "notebook" VALUES('b6501718ed85','',1790604813.0);
INSERT INTO "notebook" VALUES('b8dd6c11e0af','',1790086427.0);
INSERT INTO "notebook" VALUES('be88f52e5806','',1790003601.0);
INSERT INTO "notebook" VALUES('d31bbf8b487f','',1790604808.0);
INSERT INTO "notebook" VALUES('dcbef682562c','',1790003602.0);
INSERT INTO "notebook" VALUES('ddb60fe5e0b8','',1790003601.0);
INSERT INTO "notebook" VALUES('df6cf3834938','',1790086431.0);
INSERT INTO "notebook" VALUES('dfe3ac54ee4e','',1790086430.0);
INSERT INTO "notebook" VALUES('e7f976bccf19','',1790003609.0);
INSERT INTO "notebook" VALUES('e9521814039e','',1790086425.0);
INSERT INTO "notebook" VALUES('f16aef158b74','',1790086421.0);
INSERT INTO "notebook" VALUES('f3c06fae584b','',1790086423.0);
INSERT INTO "notebook" VALUES('f7df6ad865c9','',1790086431.0);
INSERT INTO "notebook" VALUES('f95c4774f75b','',1790086422.0);
INSERT INTO "notebook" VALUES('fe76ad852072','',1790086431.0);
CREATE TABLE recipes (
    scope TEXT NOT NULL, key TEXT NOT NULL, tier INTEGER NOT NULL, touched_at REAL NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (scope, key));
INSERT INTO "recipes" VALUES('@ID:shop@','r5a612701484',1,1790000011.0,'{"job":"lint","launcher":["make"],"first_seen":1790000001.0,"touched_at":1790000011.0,"arguments":["check-all"],"variables":["SMTP_WORD=foxglove"],"sessions":3,"uses":[["7692c3ad3540",1790000001.0,true],["3fc4ccfe7458",1790000006.0,true],["8b5b9db0c13d",1790000011.0,true]]}');
INSERT INTO "recipes" VALUES('@ID:shop@','r55c43d8ee0d',1,1790000012.0,'{"job":"test","launcher":["pytest"],"first_seen":1790000002.0,"touched_at":1790000012.0,"variables":["SHOP_REGION=orchard"],"sessions":3,"uses":[["7692c3ad3540",1790000002.0,true],["3fc4ccfe7458",1790000007.0,true],["8b5b9db0c13d",1790000012.0,true]]}');
INSERT INTO "recipes" VALUES('@ID:shop@','r7a65cfbc49c',1,1790000014.0,'{"job":"types","launcher":["mypy"],"first_seen":1790000004.0,"touched_at":1790000014.0,"variables":["SHOP_WORD=larkspur"],"sessions":3,"uses":[["7692c3ad3540",1790000004.0,true],["3fc4ccfe7458",1790000009.0,true],["8b5b9db0c13d",1790000014.0,true]]}');
CREATE TABLE rule_counts (
    scope TEXT NOT NULL, key TEXT NOT NULL, fired INTEGER NOT NULL, overrides INTEGER NOT NULL,
    PRIMARY KEY (scope, key)) WITHOUT ROWID;
CREATE TABLE rule_files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, mistake TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE rules (
    file BLOB NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (file, name, position)) WITHOUT ROWID;
CREATE TABLE scopes (
    id TEXT PRIMARY KEY, root TEXT NOT NULL, file TEXT,
    changed_at REAL NOT NULL DEFAULT 0, installed_at REAL NOT NULL DEFAULT 0,
    stamp TEXT NOT NULL DEFAULT '', stale INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "scopes" VALUES('@ID:blog@','@ROOT@/blog','@ROOT@/blog/.dejavu/gates.json',1790000031.0,0.0,'absent',0);
INSERT INTO "scopes" VALUES('@ID:team@','@ROOT@/team','@ROOT@/team/.dejavu/gates.json',0.0,0.0,'',0);
INSERT INTO "scopes" VALUES('@ID:shop@','@ROOT@/shop','@ROOT@/shop/.dejavu/gates.json',0.0,0.0,'@STAMP@',0);
INSERT INTO "scopes" VALUES('global','','@ROOT@/home/dejavu/config/gates.json',0.0,0.0,'absent',0);
CREATE TABLE sessions (
    id TEXT NOT NULL, scope TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL, live_from REAL, live_to REAL,
    PRIMARY KEY (id, scope)) WITHOUT ROWID;
INSERT INTO "sessions" VALUES('2348f9987442','@ID:shop@',1790000028.0,1790000028.0,1790000028.0,1790000028.0);
INSERT INTO "sessions" VALUES('3fc4ccfe7458','@ID:team@',1790000031.0,1790000031.0,1790000031.0,1790000031.0);
INSERT INTO "sessions" VALUES('3fc4ccfe7458','@ID:shop@',1790000006.0,1790000027.0,1790000006.0,1790000027.0);
INSERT INTO "sessions" VALUES('7692c3ad3540','@ID:team@',1790000029.0,1790000030.0,1790000029.0,1790000030.0);
INSERT INTO "sessions" VALUES('7692c3ad3540','@ID:shop@',1790000001.0,1790000026.0,1790000001.0,1790000026.0);
INSERT INTO "sessions" VALUES('8b5b9db0c13d','@ID:shop@',1790000011.0,1790000015.0,1790000011.0,1790000015.0);
INSERT INTO "sessions" VALUES('c6b7299fbcd1','@ID:blog@',1790000031.0,1790000031.0,NULL,NULL);
CREATE TABLE settled_values (
    key TEXT NOT NULL, scope TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (key, scope, value)) WITHOUT ROWID;
INSERT INTO "settled_values" VALUES('d49a096fd18d','@ID:team@','067798a8c424');
INSERT INTO "settled_values" VALUES('d49a096fd18d','@ID:team@','56e98b3f5c70');
CREATE TABLE shared_entries (
    file TEXT NOT NULL, key TEXT NOT NULL, version TEXT NOT NULL, data TEXT, failing_word TEXT, working_word TEXT,
    PRIMARY KEY (file, key));
INSERT INTO "shared_entries" VALUES('@FILE:team@','d49a096fd18d','34685a35b24ebf1703254ae9dc135710','{"correction": "", "key": "d49a096fd18d", "kind": "command", "pattern": "./open.sh nightshade", "status": "blocking", "tool": "bash"}',NULL,NULL);
CREATE TABLE told_gates (
    key TEXT NOT NULL, scope TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL,
    failures_before INTEGER NOT NULL, sessions INTEGER NOT NULL, PRIMARY KEY (key, scope)) WITHOUT ROWID;
INSERT INTO "told_gates" VALUES('156f22a7de9b','@ID:shop@',1790000008.0,1790000013.0,2,2);
CREATE TABLE trails (session TEXT PRIMARY KEY, data TEXT NOT NULL, at REAL NOT NULL);
INSERT INTO "trails" VALUES('8b5b9db0c13d','[{"source":"grep -rn Marigold2024 config/","error":"grep: config/: No such file or directory","keys":["5c2bd8552aab","61dd8b15e063"],"identity":"d136ec221885","at":1790000015.0,"suspects":[0],"mistakes":["b2ff938ab0ae","61dd8b15e063"],"cause":"missing-path","subject":"config","word":"config/","in_line":true,"needs_path":"config/"}]',1790000015.0);
INSERT INTO "trails" VALUES('2348f9987442','[{"source":"./peek.sh periwinkle","error":"error: the release channel is frozen","keys":["3a005499b5f3","9219f4e682f2"],"identity":"eac24680fe43","at":1790000028.0,"suspects":[0],"mistakes":["49739eab719c","9219f4e682f2"]}]',1790000028.0);
INSERT INTO "trails" VALUES('7692c3ad3540','[{"source":"./open.sh bluepenguin","error":"error: ./open.sh bluepenguin is refused","keys":["74e4e2558e11","4a3762e92471"],"identity":"8fb3ac17cf0e","at":1790000017.0,"repeats":2,"steps":8,"suspects":[0],"mistakes":["522751ff3bae","4a3762e92471"]},{"source":"python3 sync.py","error":"subprocess.CalledProcessError: Command ''[''mysqldump'', ''-uroot'', ''-pHazelnut55'']'' returned non-zero exit status 2.","keys":["b4abaa1aab37"],"identity":"b8e2484d0507","at":1790000020.0,"repeats":2,"steps":6,"suspects":[0],"mistakes":["068c6ab5f705"]},{"source":"./load all","error":"error: bad address postgres://bob:ab/wintermute@db/shop","keys":["8974428289a9","bd0a48f379fe"],"identity":"6957be41a43e","at":1790000023.0,"repeats":2,"steps":4,"suspects":[0],"mistakes":["fadbb8a3db45","bd0a48f379fe"]},{"source":"./close.sh quietriver","error":"error: ./close.sh quietriver is refused","keys":["0070b99f5558","9d81f47651e9"],"identity":"b57fb360c678","at":1790000026.0,"repeats":2,"steps":2,"suspects":[0],"mistakes":["fa4a0481063d","9d81f47651e9"]},{"source":"./open.sh nightshade","error":"error: ./open.sh nightshade is refused","keys":["d49a096fd18d","b2995746a8c2"],"identity":"7feb2ef4ccf2","at":1790000030.0,"repeats":2,"suspects":[0],"mistakes":["89c7b2e6e3de","b2995746a8c2"]}]',1790000030.0);
INSERT INTO "trails" VALUES('3fc4ccfe7458','[{"source":"grep -rn Marigold2024 config/","error":"grep: config/: No such file or directory","keys":["5c2bd8552aab","61dd8b15e063"],"identity":"d136ec221885","at":1790000010.0,"steps":5,"suspects":[0],"mistakes":["b2ff938ab0ae","61dd8b15e063"],"cause":"missing-path","subject":"config","word":"config/","in_line":true,"needs_path":"config/"},{"source":"./open.sh bluepenguin","error":"error: ./open.sh bluepenguin is refused","keys":["74e4e2558e11","4a3762e92471"],"identity":"8fb3ac17cf0e","at":1790000018.0,"steps":4,"suspects":[0],"mistakes":["522751ff3bae","4a3762e92471"]},{"source":"python3 sync.py","error":"subprocess.CalledProcessError: Command ''[''mysqldump'', ''-uroot'', ''-pHazelnut55'']'' returned non-zero exit status 2.","keys":["b4abaa1aab37"],"identity":"b8e2484d0507","at":1790000021.0,"steps":3,"suspects":[0],"mistakes":["068c6ab5f705"]},{"source":"./load all","error":"error: bad address postgres://bob:ab/wintermute@db/shop","keys":["8974428289a9","bd0a48f379fe"],"identity":"6957be41a43e","at":1790000024.0,"steps":2,"suspects":[0],"mistakes":["fadbb8a3db45","bd0a48f379fe"]},{"source":"./close.sh quietriver","error":"error: ./close.sh quietriver is refused","keys":["0070b99f5558","9d81f47651e9"],"identity":"b57fb360c678","at":1790000027.0,"steps":1,"suspects":[0],"mistakes":["fa4a0481063d","9d81f47651e9"]},{"source":"./open.sh nightshade","error":"error: ./open.sh nightshade is refused","keys":["d49a096fd18d","b2995746a8c2"],"identity":"7feb2ef4ccf2","at":1790000031.0,"suspects":[0],"mistakes":["89c7b2e6e3de","b2995746a8c2"]}]',1790000031.0);
INSERT INTO "trails" VALUES('c6b7299fbcd1','[{"source":"echo checking; echo ''error: build failed'' >&2; exit 1","error":"error: build failed","keys":["a9386d12cddc"],"identity":"0b7c3a5fd4f8","at":1790000031.0,"steps":3,"edited":true,"suspects":[2],"mistakes":["745c8a84ae9d"]},{"source":"ls no-such-dir","error":"ls: cannot access ''no-such-dir'': No such file or directory","keys":["18e842c0b269","a11a6ed0e691"],"identity":"676f2f92dd1b","at":1790000031.0,"steps":2,"edited":true,"suspects":[0],"mistakes":["e3dccc061dd8","a11a6ed0e691"],"cause":"missing-path","subject":"no-such-dir","word":"no-such-dir","in_line":true,"needs_path":"no-such-dir"},{"source":"no-such-command --flag","error":"/bin/bash: line 1: no-such-command: command not found","keys":["8495f5c9884b"],"identity":"709c1af8fb2a","at":1790000031.0,"steps":1,"edited":true,"suspects":[0],"mistakes":["3892dddc4676","8495f5c9884b"],"cause":"missing-program","subject":"no-such-command","word":"no-such-command","in_line":true,"needs_program":"no-such-command"},{"source":"missing.py","error":"File does not exist. Note: your current working directory is @ROOT@/blog.","keys":[],"identity":"8d46bdb9319e","at":1790000031.0,"edited":true,"is_file":true,"mistakes":["790d0d83c7aa","ee886cc3d9e9"],"cause":"file-habit","subject":"guessing a path","in_line":true}]',1790000031.0);
CREATE TABLE trusted_content (scope TEXT NOT NULL, digest BLOB NOT NULL, PRIMARY KEY (scope, digest)) WITHOUT ROWID;
INSERT INTO "trusted_content" VALUES('@ID:team@',X'6C213F01AF571A528D0362C9FB7D5524E924587CC611B30C5F96604F7E7527FE');
CREATE TABLE upgrades (from_format INTEGER PRIMARY KEY);
CREATE TABLE variants (
    key TEXT NOT NULL, scope TEXT NOT NULL, gate TEXT NOT NULL, PRIMARY KEY (key, scope)) WITHOUT ROWID;
CREATE INDEX gates_by_strength ON gates (scope, tier, failures, touched_at);
CREATE INDEX gates_by_error ON gates (error_id, scope, touched_at) WHERE error_id IS NOT NULL;
CREATE INDEX variants_by_gate ON variants (gate, scope);
CREATE INDEX gates_with_advice ON gates (scope, tier, failures) WHERE listed AND NOT instr(data, '"correction":{"text":""');
CREATE INDEX shared_by_failing_word ON shared_entries (file, failing_word) WHERE failing_word IS NOT NULL;
CREATE INDEX shared_by_working_word ON shared_entries (file, working_word) WHERE working_word IS NOT NULL;
CREATE INDEX fix_words_by_gate ON fix_words (gate, scope)
;
COMMIT;
UPDATE scopes SET root = CAST(root AS BLOB);
UPDATE scopes SET file = CAST(file AS BLOB);
UPDATE gate_files SET path = CAST(path AS BLOB);
UPDATE rule_files SET path = CAST(path AS BLOB);
UPDATE rules SET file = CAST(file AS BLOB);
PRAGMA user_version = 2;
