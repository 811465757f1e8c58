CREATE TABLE formats (format INTEGER PRIMARY KEY, oldest_writer INTEGER NOT NULL);
CREATE TABLE jobs (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        server TEXT NOT NULL,
        provider TEXT NOT NULL,
        listed INTEGER NOT NULL,
        search TEXT NOT NULL,
        group_id TEXT,
        round INTEGER NOT NULL,
        position INTEGER NOT NULL,
        lane TEXT NOT NULL,
        key_id TEXT NOT NULL,
        created_at BIGINT NOT NULL,
        state TEXT NOT NULL,
        remote_id TEXT,
        step TEXT,
        due_at BIGINT,
        lease TEXT,
        settled INTEGER NOT NULL,
        held INTEGER NOT NULL,
        billed INTEGER NOT NULL,
        in_flight INTEGER NOT NULL,
        ended_at BIGINT,
        sent_at BIGINT,
        spent_at BIGINT,
        micro_usd BIGINT,
        sats BIGINT,
        document TEXT NOT NULL
      , barred_keys TEXT, full_folder TEXT, awaits TEXT, wave INTEGER, reported INTEGER, quoted_micro_usd BIGINT, margin_micro_usd BIGINT, project TEXT, model TEXT, turn BIGINT NOT NULL DEFAULT 0, revision BIGINT NOT NULL DEFAULT 0);
CREATE INDEX jobs_due ON jobs (due_at, lane, step) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_work ON jobs (lane, step, due_at, position) WHERE step IS NOT NULL;
CREATE INDEX jobs_in_flight ON jobs (lane, key_id) WHERE in_flight = 1;
CREATE INDEX jobs_sent ON jobs (lane, key_id, sent_at) WHERE sent_at IS NOT NULL;
CREATE INDEX jobs_remote ON jobs (remote_id) WHERE remote_id IS NOT NULL;
CREATE INDEX jobs_members ON jobs (group_id, settled, held, billed, round) WHERE group_id IS NOT NULL;
CREATE INDEX jobs_ended ON jobs (ended_at);
CREATE TABLE requests (
        owner TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        take BIGINT NOT NULL,
        job_id TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (owner, fingerprint, take)
      );
CREATE INDEX requests_job ON requests (job_id);
CREATE TABLE gates (name TEXT PRIMARY KEY, closed_until BIGINT NOT NULL, health TEXT);
CREATE TABLE records (
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        changed_at BIGINT NOT NULL,
        PRIMARY KEY (owner, kind, key)
      );
CREATE INDEX jobs_full ON jobs (full_folder) WHERE full_folder IS NOT NULL;
CREATE INDEX jobs_unsent ON jobs (created_at) WHERE step IN ('prepare', 'submit');
CREATE TABLE claims (
        number BIGINT PRIMARY KEY,
        owner TEXT NOT NULL,
        scope TEXT NOT NULL,
        job_id TEXT NOT NULL,
        role TEXT,
        keys TEXT NOT NULL
      );
CREATE INDEX claims_scope ON claims (owner, scope, number);
CREATE INDEX claims_job ON claims (job_id);
CREATE INDEX jobs_awaiting ON jobs (awaits) WHERE awaits IS NOT NULL;
CREATE INDEX jobs_margin ON jobs (spent_at) WHERE margin_micro_usd IS NOT NULL;
CREATE TABLE journal (
        job_id TEXT NOT NULL,
        place INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        body TEXT NOT NULL,
        micro_usd BIGINT,
        PRIMARY KEY (job_id, place)
      );
CREATE TABLE spending (
        scope TEXT NOT NULL,
        slot BIGINT NOT NULL,
        micro_usd BIGINT NOT NULL,
        PRIMARY KEY (scope, slot)
      );
CREATE TABLE spending_changes (owner TEXT NOT NULL, spent_at BIGINT NOT NULL, micro_usd BIGINT NOT NULL);
CREATE INDEX jobs_unindexed ON jobs (id) WHERE model IS NULL;
CREATE TABLE words (
        job_id TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
        listed_id TEXT NOT NULL,
        owner TEXT NOT NULL,
        text TEXT NOT NULL
      );
CREATE INDEX jobs_history ON jobs (owner, created_at, id, state, server, project) WHERE listed = 1;
CREATE INDEX jobs_costs ON jobs (spent_at, id, owner, micro_usd, sats, project, model, server, provider)
        WHERE spent_at IS NOT NULL;
CREATE INDEX jobs_turns ON jobs (lane, step, turn, due_at, position) WHERE step IN ('prepare', 'submit', 'collect');
CREATE INDEX jobs_own_turns ON jobs (owner, provider, turn) WHERE listed = 1 AND state = 'queued';
CREATE INDEX jobs_revisions ON jobs (group_id, (position / 100), revision) WHERE group_id IS NOT NULL;
CREATE INDEX jobs_connecting ON jobs (group_id) WHERE step = 'submit' AND lease IS NOT NULL;
CREATE TABLE group_costs (
        group_id TEXT NOT NULL,
        round INTEGER NOT NULL,
        reported INTEGER NOT NULL,
        cost BIGINT NOT NULL,
        quoted BIGINT NOT NULL,
        PRIMARY KEY (group_id, round, reported)
      );
INSERT INTO formats VALUES (1, 1);
INSERT INTO formats VALUES (2, 1);
INSERT INTO formats VALUES (3, 1);
INSERT INTO formats VALUES (4, 1);
INSERT INTO formats VALUES (5, 1);
INSERT INTO jobs VALUES ('lh_4gpgmu2meh14vet71e', '', 'mcp-imagen-batch', 'gemini-images-v1beta', 1, 'a red kite gemini-nano-banana-2.1', null, 0, 0, 'group image-batch', 'cf58f52e58146036', 1798566403059, 'partial', null, null, null, null, 1, 0, 0, 0, 1798566403258, null, null, null, null, '{"id":"lh_4gpgmu2meh14vet71e","request":{"claimsAfter":0},"units":2,"billed":false,"notices":["The estimate leaves out the tokens of prompts, references and thinking, which are counted afterwards."],"facts":{},"position":0,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/a-red-kite-vet71e"}],"files":[{"role":"contact-sheet","name":"index","path":"/sandbox/output/a-red-kite-vet71e/index.html","bytes":292788,"destination":{"folder":"/sandbox/output/a-red-kite-vet71e"},"savedAt":1798566403234,"replaces":{"bytes":292483,"savedAt":1798566403132}},{"role":"manifest","name":"manifest","path":"/sandbox/output/a-red-kite-vet71e/manifest.json","bytes":531,"destination":{"folder":"/sandbox/output/a-red-kite-vet71e"},"savedAt":1798566403240},{"role":"table","name":"results","path":"/sandbox/output/a-red-kite-vet71e/results.csv","bytes":143,"destination":{"folder":"/sandbox/output/a-red-kite-vet71e"},"savedAt":1798566403253}],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403059,"kind":"group","owner":"","server":"mcp-imagen-batch","route":{"provider":"gemini-images-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"model":"gemini-nano-banana-2.1","state":"partial","label":"a red kite","finisher":"image-batch","variant":"caf989a8b546a7eec51f2af44c9dae5aa932d26092b0602b33c76bca0c220b1a","ownFolder":true,"refreshMs":1000,"cost":{"basis":"unknown"},"allowance":{"usd":5,"isCeiling":false,"caps":{},"grantedAt":1798566403056,"firstRound":0},"billedRound":0,"tally":{"succeeded":1,"failed":1},"endedAt":1798566403258,"talliedRound":0}', null, null, null, null, 0, null, null, null, 'gemini-nano-banana-2.1', 0, 11);
INSERT INTO jobs VALUES ('lh_7plnidufkrfytbq574', '', 'mcp-imagen-batch', 'gemini-images-v1beta', 0, 'a red kite gemini-nano-banana-2.1', 'lh_4gpgmu2meh14vet71e', 0, 0, 'gemini-images-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566403059, 'succeeded', null, null, null, null, 1, 0, 1, 0, 1798566403204, 1798566403120, 1798566403120, 33600, null, '{"id":"lh_7plnidufkrfytbq574","request":{"model":"gemini-nano-banana-2.1","size":"1K","aspectRatio":"1:1","references":[],"prompt":"a red kite"},"units":1,"billed":true,"notices":[],"facts":{"totalTokens":1123},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/a-red-kite-vet71e","name":"1-a-red-kite"}],"files":[{"role":"image","path":"/sandbox/output/a-red-kite-vet71e/1-a-red-kite.png","bytes":1219,"pixels":{"width":52,"height":52},"destination":{"folder":"/sandbox/output/a-red-kite-vet71e","name":"1-a-red-kite"},"savedAt":1798566403195}],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403059,"kind":"purchase","owner":"","server":"mcp-imagen-batch","route":{"provider":"gemini-images-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"succeeded","label":"a red kite","model":"gemini-nano-banana-2.1","cost":{"usd":0.0336,"basis":"estimate"},"quotedUsd":0.0336,"rows":[{"number":1,"fileName":"1-a-red-kite","claim":{"scope":"c20142acc86529b80f11ba9a046cf78b","keys":"ReowrZJI/dzX6yEZ"},"usd":0.0336}],"groupId":"lh_4gpgmu2meh14vet71e","wave":0,"limits":{"caps":{}},"claimsRead":0,"sentAt":1798566403120,"deliveries":[{"role":"image","likelyExtension":"png","spooled":"/sandbox/ledger/work/replies/lh_7plnidufkrfytbq574-0"}],"endedAt":1798566403204}', null, null, null, 0, 0, 33600, null, null, 'gemini-nano-banana-2.1', 0, 6);
INSERT INTO jobs VALUES ('lh_etmzez3wm8ndhxp9ti', '', 'mcp-imagen-batch', 'gemini-images-v1beta', 0, 'blocked gemini-nano-banana-2.1', 'lh_4gpgmu2meh14vet71e', 0, 1, 'gemini-images-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566403059, 'failed', null, null, null, null, 1, 0, 1, 0, 1798566403199, 1798566403191, 1798566403191, 3, null, '{"id":"lh_etmzez3wm8ndhxp9ti","request":{"model":"gemini-nano-banana-2.1","size":"1K","aspectRatio":"1:1","references":[],"prompt":"blocked"},"units":1,"billed":true,"notices":[],"facts":{"totalTokens":2},"position":1,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/a-red-kite-vet71e","name":"2-blocked"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403059,"kind":"purchase","owner":"","server":"mcp-imagen-batch","route":{"provider":"gemini-images-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"failed","label":"blocked","model":"gemini-nano-banana-2.1","cost":{"usd":0.000003,"basis":"reported"},"quotedUsd":0.0336,"rows":[{"number":2,"fileName":"2-blocked","claim":{"scope":"346bbb4fcf4a172dce726b2c624bb96f","keys":"B48azEloxhyb/Ldy"},"usd":0.0336}],"groupId":"lh_4gpgmu2meh14vet71e","wave":1,"limits":{"caps":{}},"claimsRead":0,"sentAt":1798566403191,"error":"Gemini blocked the prompt (SAFETY).","endedAt":1798566403199}', null, null, null, 1, 1, 33600, null, null, 'gemini-nano-banana-2.1', 1, 4);
INSERT INTO jobs VALUES ('lh_008oy74jtcwn1xmukr', '', 'mcp-gemini-batch', 'gemini-batch-v1beta', 1, 'rows gemini-3.5-flash-lite', null, 0, 0, 'group sheet', 'cf58f52e58146036', 1798566403731, 'failed', null, null, null, null, 1, 0, 0, 0, 1798566403904, null, null, null, null, '{"id":"lh_008oy74jtcwn1xmukr","request":{"input":{"sha256":"46c57a3fe16f9156d6b0dfb227882e4b77dded1f2710ecf09b1aa109f5b9b892","bytes":11,"name":"rows.csv"},"task":{"kind":"text","settings":{}},"run":{"name":"rows","take":1,"dedupe":false,"reuse":true,"scope":"29a6f6fabb85e5cbce5e330f616910a003d1df23f0b4690e3cdf7ad67c2170ed","claimsAfter":0}},"units":1,"billed":false,"notices":["Read the file in utf-8. The header is row 1 (\"prompt\"); headerRow sets another, or 0 for none."],"facts":{"resultCount":0,"preview":[],"problems":{},"unanswered":[{"position":0,"shard":{"requests":{"sha256":"96278b81afafb7e0ba996027cda1dcf7d1337fd814ae1896b7bc47d31b3d1a4f","bytes":86,"name":"rows"},"keys":{"sha256":"b4e10b6472fab0b986316f06978ade2eef499834665aff4201f6e4efca89a91a","bytes":12,"name":"keys"},"rows":1,"tokens":{"input":22,"output":300},"span":1}}],"batches":["batches/zrtfg0zmr0potcnrvmjsgibdvxnxfco3ft7r"]},"position":0,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403731,"kind":"group","owner":"","server":"mcp-gemini-batch","route":{"provider":"gemini-batch-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"model":"gemini-3.5-flash-lite","state":"failed","label":"rows","finisher":"sheet","variant":"e36068db0ab49f88b9af734fc9c3c3cc74c6dbb5eac0efcf1496a3dcd0a99265","cost":{"basis":"unknown"},"allowance":{"usd":5,"isCeiling":false,"caps":{},"grantedAt":1798566403728,"firstRound":0},"billedRound":0,"tally":{"succeeded":0,"failed":1},"error":"Gemini ended the batch as expired: The batch expired before it could finish.","endedAt":1798566403904,"talliedRound":0}', null, null, null, null, 0, null, null, null, 'gemini-3.5-flash-lite', 0, 3);
INSERT INTO jobs VALUES ('lh_kmvxktnr0vscncx2do', '', 'mcp-gemini-batch', 'gemini-batch-v1beta', 0, 'rows gemini-3.5-flash-lite', 'lh_008oy74jtcwn1xmukr', 0, 0, 'gemini-batch-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566403731, 'expired', 'batches/zrtfg0zmr0potcnrvmjsgibdvxnxfco3ft7r', null, null, null, 1, 0, 1, 0, 1798566403894, 1798566403824, 1798566403824, 378, null, '{"id":"lh_kmvxktnr0vscncx2do","request":{"model":"gemini-3.5-flash-lite","method":"batchGenerateContent","input":{"sha256":"96278b81afafb7e0ba996027cda1dcf7d1337fd814ae1896b7bc47d31b3d1a4f","bytes":86,"name":"rows"}},"units":1,"billed":true,"notices":[],"facts":{"shard":{"rows":1,"span":1,"tokens":{"input":22,"output":300},"requests":{"sha256":"96278b81afafb7e0ba996027cda1dcf7d1337fd814ae1896b7bc47d31b3d1a4f","bytes":86,"name":"rows"},"keys":{"sha256":"b4e10b6472fab0b986316f06978ade2eef499834665aff4201f6e4efca89a91a","bytes":12,"name":"keys"}},"batch":{"model":"models/gemini-3.5-flash-lite","displayName":"rows lh_kmvxktnr0vscncx2do","createTime":"2026-12-29T17:46:43.830000000Z","updateTime":"2026-12-29T17:46:43.891000000Z","endTime":"2026-12-29T17:46:43.891000000Z","batchStats":{"requestCount":1,"successfulRequestCount":0,"failedRequestCount":0},"state":"EXPIRED"}},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403731,"kind":"purchase","owner":"","server":"mcp-gemini-batch","route":{"provider":"gemini-batch-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"expired","label":"rows","model":"gemini-3.5-flash-lite","cost":{"usd":0.00037830000000000003,"basis":"estimate"},"quotedUsd":0.00037830000000000003,"worstUsd":0.08193275,"groupId":"lh_008oy74jtcwn1xmukr","wave":0,"limits":{"caps":{}},"claimsRead":1798566403061,"prepared":{"upload":"files/52s9ooer87qk"},"sentAt":1798566403824,"tally":{"succeeded":0,"failed":0},"startedAt":1798566403830,"handle":{"id":"batches/zrtfg0zmr0potcnrvmjsgibdvxnxfco3ft7r","upload":"files/52s9ooer87qk"},"checkedAt":1798566403835,"error":"Gemini ended the batch as expired: The batch expired before it could finish.","endedAt":1798566403894}', null, null, null, 0, 0, 378, null, null, 'gemini-3.5-flash-lite', 0, 8);
INSERT INTO jobs VALUES ('lh_jxih0z46f14lfwiiut', '', 'mcp-gemini-batch', 'gemini-chat-v1beta', 0, 'hello gemini-3.8-flash', null, 0, 0, 'gemini-chat-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566403936, 'succeeded', null, null, null, null, 1, 0, 1, 0, 1798566403936, null, 1798566403936, 148, null, '{"id":"lh_jxih0z46f14lfwiiut","request":null,"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566403936,"kind":"expense","state":"succeeded","label":"Hello","owner":"","server":"mcp-gemini-batch","model":"gemini-3.8-flash","route":{"provider":"gemini-chat-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"cost":{"usd":0.00014775,"basis":"reported"},"worstUsd":0.05625825}', null, null, null, null, 1, null, null, null, 'gemini-3.8-flash', 0, 1);
INSERT INTO jobs VALUES ('lh_fvjheo7nfx33e9tq4w', '', 'mcp-jobs', 'sats4ai', 1, 'unpaid generate_video', null, 0, 0, 'sats4ai http://sats4ai.invalid/api/mcp', '354945c95e3c0841', 1798566404196, 'awaiting_payment', null, 'prepare', 1798566404670, null, 0, 0, 0, 0, null, null, 9007199254740991, null, 0, '{"id":"lh_fvjheo7nfx33e9tq4w","request":{"tool":"generate_video","args":{"prompt":"unpaid","duration":5,"resolution":"768p"}},"units":1,"billed":false,"notices":[],"facts":{},"position":0,"round":0,"ready":false,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404196,"kind":"purchase","owner":"","server":"mcp-jobs","route":{"provider":"sats4ai","baseUrl":"http://sats4ai.invalid/api/mcp","keyId":"354945c95e3c0841","variables":["SATS4AI_MCP_URL"]},"state":"awaiting_payment","label":"unpaid","model":"generate_video","cost":{"sats":1250,"basis":"invoice"},"dueAt":1798566404670,"prepared":{"invoice":"lnbc12500n1p4n8usypp5yr4kkkgzkdceh6p6dxdurza6deg0pl2rcvxuqaycwjs9qpe5wxeqdqlg3jk6meqvajkuetjv96x2hmkd9jx2mcxqzjcqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqw9p4c6","sats":1250,"expiresAt":1798567004000,"paymentId":"dfaa2f6f-c872-4b4a-9083-4b88070ad97d","statedSats":1250,"overdue":false},"payment":{"invoice":"lnbc12500n1p4n8usypp5yr4kkkgzkdceh6p6dxdurza6deg0pl2rcvxuqaycwjs9qpe5wxeqdqlg3jk6meqvajkuetjv96x2hmkd9jx2mcxqzjcqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqw9p4c6","sats":1250,"expiresAt":1798567004000},"checkedAt":1798566404620}', null, null, null, null, 0, null, null, null, 'generate_video', 0, 12);
INSERT INTO jobs VALUES ('lh_4kj1bo9a7xdz9rfgp8', '', 'mcp-jobs', 'gemini-text-v1beta', 1, 'table gemini-3.5-flash-lite', null, 0, 0, 'group table extended', 'cf58f52e58146036', 1798566404473, 'partial', null, null, null, null, 1, 0, 0, 0, 1798566404635, null, null, null, null, '{"id":"lh_4kj1bo9a7xdz9rfgp8","request":{"steps":[{"name":"idea","provider":"gemini","model":"gemini-3.5-flash-lite","input":{"prompt":"{{thing}}"},"makes":"text","hasSchema":true},{"name":"caption","provider":"gemini","model":"gemini-3.5-flash-lite","input":{"prompt":"Caption {{idea}}"},"makes":"text","hasSchema":true}],"data":{"sha256":"d5d38464dad58a67e0a894b5f49095179f72da610e81fbf014e6c77385cba05a","bytes":169,"name":"rows"},"source":{"sha256":"1830f57f807f3d2a97f2c0c1a9548c6134aad290b6ba4ac650182a119d3eb69c","bytes":40,"name":"rows.json"},"reading":{"wanted":["thing"]},"extension":".csv","take":1,"claimsAfter":0},"units":4,"billed":false,"notices":["A step that uses another''s answer is priced with a stand-in for it, so its real cost may differ."],"facts":{},"position":0,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/table-9rfgp8"}],"files":[{"role":"table","name":"results","path":"/sandbox/output/table-9rfgp8/results.csv","bytes":243,"destination":{"folder":"/sandbox/output/table-9rfgp8"},"savedAt":1798566404631,"replaces":{"bytes":171,"savedAt":1798566404597}}],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404473,"kind":"group","owner":"","server":"mcp-jobs","route":{"provider":"gemini-text-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"model":"gemini-3.5-flash-lite","state":"partial","label":"table","finisher":"table","extended":true,"ownFolder":true,"refreshMs":1000,"cost":{"basis":"unknown"},"project":"zoo","allowance":{"usd":5,"isCeiling":false,"caps":{},"grantedAt":1798566404471,"firstRound":0},"billedRound":0,"tally":{"succeeded":2,"failed":2},"endedAt":1798566404635,"talliedRound":0}', null, null, null, null, 0, null, null, 'zoo', 'gemini-3.5-flash-lite', 0, 14);
INSERT INTO jobs VALUES ('lh_g70rak29hbh5ogoujk', '', 'mcp-jobs', 'gemini-text-v1beta', 0, 'an owl gemini-3.5-flash-lite', 'lh_4kj1bo9a7xdz9rfgp8', 0, 0, 'gemini-text-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566404473, 'succeeded', null, null, null, null, 1, 0, 1, 0, 1798566404580, 1798566404535, 1798566404535, 98, null, '{"id":"lh_g70rak29hbh5ogoujk","request":{"model":"gemini-3.5-flash-lite","prompt":"an owl","maxOutputTokens":16000},"units":1,"billed":true,"notices":[],"facts":{"terms":{"step":0,"buys":true,"buysUpTo":0,"reservesWorst":true,"sample":[],"files":[]},"answer":"Demo answer 8dba934a about: an owl"},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/table-9rfgp8/idea","name":"1-an-owl"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404473,"kind":"purchase","owner":"","server":"mcp-jobs","route":{"provider":"gemini-text-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"succeeded","label":"an owl","model":"gemini-3.5-flash-lite","cost":{"usd":0.0000981,"basis":"reported"},"quotedUsd":0.000752,"worstUsd":0.040306,"rows":[{"number":1,"fileName":"1-an-owl"}],"groupId":"lh_4kj1bo9a7xdz9rfgp8","project":"zoo","folder":"idea","wave":0,"limits":{"caps":{}},"claimsRead":1798566403732,"sentAt":1798566404535,"deliveries":[],"endedAt":1798566404580}', null, null, null, 0, 1, 752, null, 'zoo', 'gemini-3.5-flash-lite', 0, 7);
INSERT INTO jobs VALUES ('lh_pte5ays6qcta7nt0ej', '', 'mcp-jobs', 'gemini-text-v1beta', 0, 'caption demo answer 8dba934a about: an owl gemini-3.5-flash-lite', 'lh_4kj1bo9a7xdz9rfgp8', 0, 1, 'gemini-text-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566404473, 'succeeded', null, null, null, null, 1, 0, 1, 0, 1798566404616, 1798566404600, 1798566404600, 123, null, '{"id":"lh_pte5ays6qcta7nt0ej","request":{"model":"gemini-3.5-flash-lite","prompt":"Caption Demo answer 8dba934a about: an owl","maxOutputTokens":16000},"units":1,"billed":true,"notices":[],"facts":{"terms":{"step":1,"buys":true,"buysUpTo":0,"reservesWorst":true,"sample":[],"files":[]},"answer":"Demo answer fb736adf about: Caption Demo answer 8dba934a about: an owl"},"position":1,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/table-9rfgp8/caption","name":"1-an-owl"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404473,"kind":"purchase","owner":"","server":"mcp-jobs","route":{"provider":"gemini-text-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"succeeded","label":"Caption Demo answer 8dba934a about: an owl","model":"gemini-3.5-flash-lite","cost":{"usd":0.0001233,"basis":"reported"},"quotedUsd":0.000754,"worstUsd":0.040317,"rows":[{"number":1,"fileName":"1-an-owl"}],"groupId":"lh_4kj1bo9a7xdz9rfgp8","project":"zoo","folder":"caption","wave":0,"limits":{"caps":{}},"claimsRead":1798566404509,"sentAt":1798566404600,"deliveries":[],"endedAt":1798566404616}', null, null, null, 0, 1, 754, null, 'zoo', 'gemini-3.5-flash-lite', 1, 8);
INSERT INTO jobs VALUES ('lh_s7n4561gk7hazx6shv', '', 'mcp-jobs', 'gemini-text-v1beta', 0, 'blocked gemini-3.5-flash-lite', 'lh_4kj1bo9a7xdz9rfgp8', 0, 2, 'gemini-text-v1beta http://gemini.invalid', 'cf58f52e58146036', 1798566404473, 'failed', null, null, null, null, 1, 0, 1, 0, 1798566404548, 1798566404535, 1798566404535, 1, null, '{"id":"lh_s7n4561gk7hazx6shv","request":{"model":"gemini-3.5-flash-lite","prompt":"blocked","maxOutputTokens":16000},"units":1,"billed":true,"notices":[],"facts":{"terms":{"step":0,"buys":true,"buysUpTo":0,"reservesWorst":true,"sample":[],"files":[]}},"position":2,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/table-9rfgp8/idea","name":"2-blocked"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404473,"kind":"purchase","owner":"","server":"mcp-jobs","route":{"provider":"gemini-text-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"failed","label":"blocked","model":"gemini-3.5-flash-lite","cost":{"usd":6e-7,"basis":"reported"},"quotedUsd":0.000752,"worstUsd":0.040306,"rows":[{"number":2,"fileName":"2-blocked"}],"groupId":"lh_4kj1bo9a7xdz9rfgp8","project":"zoo","folder":"idea","wave":0,"limits":{"caps":{}},"claimsRead":1798566403732,"sentAt":1798566404535,"error":"Gemini blocked the prompt (SAFETY).","endedAt":1798566404548}', null, null, null, 0, 1, 752, null, 'zoo', 'gemini-3.5-flash-lite', 2, 5);
INSERT INTO jobs VALUES ('lh_u7t8cqggn6ykwjqdh0', '', 'mcp-jobs', 'gemini-text-v1beta', 0, 'caption gemini-3.5-flash-lite', 'lh_4kj1bo9a7xdz9rfgp8', 0, 3, 'group table reuse', 'cf58f52e58146036', 1798566404473, 'failed', null, null, null, null, 1, 0, 0, 0, 1798566404559, null, null, 782, null, '{"id":"lh_u7t8cqggn6ykwjqdh0","request":null,"units":1,"billed":false,"notices":[],"facts":{"terms":{"step":1,"reservesWorst":true,"sample":[],"buys":true,"buysUpTo":0,"files":[]},"blocked":true},"position":3,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/table-9rfgp8/caption","name":"2-blocked"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404473,"kind":"purchase","owner":"","server":"mcp-jobs","route":{"provider":"gemini-text-v1beta","baseUrl":"http://gemini.invalid","keyId":"cf58f52e58146036","variables":["GEMINI_API_KEY","GOOGLE_GEMINI_BASE_URL"]},"state":"failed","label":"caption","model":"gemini-3.5-flash-lite","cost":{"usd":0.000782,"basis":"estimate"},"quotedUsd":0.000782,"worstUsd":0.040425,"rows":[{"number":2,"fileName":"2-blocked"}],"groupId":"lh_4kj1bo9a7xdz9rfgp8","project":"zoo","folder":"caption","planned":true,"limits":{"caps":{}},"reuse":{"workflow":"table","holders":["lh_s7n4561gk7hazx6shv"]},"checkedAt":1798566404548,"result":null,"staging":"cd3d603938928880","error":"It needs idea, which has no result.","endedAt":1798566404559}', null, null, null, null, 0, 782, null, 'zoo', 'gemini-3.5-flash-lite', 3, 3);
INSERT INTO jobs VALUES ('lh_xehhhh7gygb4ti89nu', '', 'mcp-hailuo', 'minimax-v2', 1, 'saved minimax-h3', null, 0, 0, 'minimax-v2 http://minimax.invalid', '9e0330c47b09b066', 1798566404850, 'succeeded', '179856640490600001', null, null, null, 1, 0, 1, 0, 1798566405041, 1798566404899, 1798566404899, 400000, null, '{"id":"lh_xehhhh7gygb4ti89nu","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"saved"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[{"role":"video","path":"/sandbox/output/saved-ti89nu.mp4","bytes":52585,"destination":{"folder":"/sandbox/output"},"savedAt":1798566405036}],"copiesAsked":0,"copiesMade":0,"createdAt":1798566404850,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"succeeded","label":"saved","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"limits":{"caps":{}},"sentAt":1798566404899,"handle":{"id":"179856640490600001"},"checkedAt":1798566404976,"result":{"url":"http://files.minimax.invalid/files/179856640490600001.mp4?signature=1"},"endedAt":1798566405041}', null, null, null, null, 0, 400000, null, null, 'MiniMax-H3', 0, 8);
INSERT INTO jobs VALUES ('lh_xn09mhbwrmukyezco7', '', 'mcp-hailuo', 'minimax-v2', 1, 'cancelled minimax-h3', null, 0, 0, 'minimax-v2 http://minimax.invalid', '9e0330c47b09b066', 1798566405055, 'cancelled', '179856640506700002', null, null, null, 1, 0, 0, 0, 1798566405092, 1798566405064, null, 400000, null, '{"id":"lh_xn09mhbwrmukyezco7","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"cancelled"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":false,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566405055,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"cancelled","label":"cancelled","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"limits":{"caps":{}},"sentAt":1798566405064,"handle":{"id":"179856640506700002"},"checkedAt":1798566405068,"cancel":"requested","error":"Cancelled while it was queued, free of charge.","endedAt":1798566405092}', null, null, null, null, 0, 400000, null, null, 'MiniMax-H3', 0, 6);
INSERT INTO jobs VALUES ('lh_3pvopk5s9ic7jjo4d5', '', 'mcp-hailuo', 'minimax-v1', 1, 'lost minimax-hailuo-2.3', null, 0, 0, 'minimax-v1 http://minimax.invalid', '9e0330c47b09b066', 1798566405101, 'unknown', null, 'find', null, null, 1, 0, 1, 0, null, 1798566405112, 1798566405112, 280000, null, '{"id":"lh_3pvopk5s9ic7jjo4d5","request":{"model":"MiniMax-Hailuo-2.3","prompt":"lost","resolution":"768P","duration":6},"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":1,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566405101,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v1","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"unknown","label":"lost","model":"MiniMax-Hailuo-2.3","cost":{"usd":0.28,"basis":"estimate"},"quotedUsd":0.28,"limits":{"caps":{}},"sentAt":1798566405112,"error":"No usable reply from minimax.invalid: the connection was closed early (UND_ERR_SOCKET).","endedAt":1798566405119,"searching":false}', null, null, null, null, 0, 280000, null, null, 'MiniMax-Hailuo-2.3', 0, 5);
INSERT INTO jobs VALUES ('lh_4we982ir4cs2hiw48q', '', 'mcp-hailuo', 'minimax-v2', 1, 'being saved minimax-h3', null, 0, 0, 'minimax-v2 http://minimax.invalid', '9e0330c47b09b066', 1798566405131, 'collecting', '179856640514300004', 'collect', 1798566428246, '7760a9039fc8de5e', 0, 0, 1, 0, null, 1798566405140, 1798566405140, 400000, null, '{"id":"lh_4we982ir4cs2hiw48q","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"being saved"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566405131,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"collecting","label":"being saved","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"dueAt":1798566405202,"limits":{"caps":{}},"sentAt":1798566405140,"handle":{"id":"179856640514300004"},"checkedAt":1798566405202,"result":{"url":"http://files.minimax.invalid/files/179856640514300004.mp4?signature=1"},"staging":"7760a9039fc8de5e"}', null, null, null, null, 0, 400000, null, null, 'MiniMax-H3', 0, 6);
INSERT INTO jobs VALUES ('lh_b8q4iwmgx2blfju60q', '', 'mcp-hailuo', 'minimax-v2', 1, 'running minimax-h3', null, 0, 0, 'minimax-v2 http://minimax.invalid', '9e0330c47b09b066', 1798566408190, 'running', '179856640820800005', 'poll', 1798566430267, 'abe188c4d02d65eb', 0, 0, 1, 1, null, 1798566408205, 1798566408205, 400000, null, '{"id":"lh_b8q4iwmgx2blfju60q","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"running"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566408190,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"running","label":"running","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"dueAt":1798566420264,"limits":{"caps":{}},"sentAt":1798566408205,"handle":{"id":"179856640820800005"},"checkedAt":1798566420214}', null, null, null, null, 0, 400000, null, null, 'MiniMax-H3', 0, 430);
INSERT INTO jobs VALUES ('lh_i19jx40d8t1dzkv4z8', '', 'mcp-hailuo', 'minimax-v2', 1, '2 videos: being sent minimax-h3', null, 0, 0, 'group ', '9e0330c47b09b066', 1798566408230, 'running', null, 'refresh', null, null, 0, 0, 0, 0, null, null, null, null, null, '{"id":"lh_i19jx40d8t1dzkv4z8","request":{"claimsAfter":1798566404591},"units":2,"billed":false,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/2-videos-being-sent-zkv4z8"}],"files":[{"role":"page","name":"index","path":"/sandbox/output/2-videos-being-sent-zkv4z8/index.html","bytes":292465,"destination":{"folder":"/sandbox/output/2-videos-being-sent-zkv4z8"},"savedAt":1798566408261}],"copiesAsked":0,"copiesMade":0,"createdAt":1798566408230,"kind":"group","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"model":"MiniMax-H3","state":"running","label":"2 videos: being sent","variant":"93331fb13cb89a8918427b2576599c98974aec9d4f175a826a61baa83d503d8f","ownFolder":true,"refreshMs":1000,"cost":{"basis":"unknown"},"allowance":{"usd":5,"isCeiling":false,"caps":{},"grantedAt":1798566408229,"firstRound":0}}', null, null, null, null, 0, null, null, null, 'MiniMax-H3', 0, 4);
INSERT INTO jobs VALUES ('lh_9fj1hjyxo1x7vzrv10', '', 'mcp-hailuo', 'minimax-v2', 0, 'being sent minimax-h3', 'lh_i19jx40d8t1dzkv4z8', 0, 0, 'minimax-v2 http://minimax.invalid', '9e0330c47b09b066', 1798566408230, 'submitting', null, 'recover', 1798566428246, 'fbdcec355907a157', 0, 0, 1, 1, null, 1798566408255, 1798566408255, 400000, null, '{"id":"lh_9fj1hjyxo1x7vzrv10","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"being sent"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":true,"notices":[],"facts":{},"position":0,"round":0,"ready":true,"sends":1,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/2-videos-being-sent-zkv4z8","name":"1-being-sent"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566408230,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"submitting","label":"being sent","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"rows":[{"number":1,"fileName":"1-being-sent","claim":{"scope":"21f0090910b9ea98a08e313a5755a38b","keys":"tmgZurNRa2qdKhRq"},"usd":0.4}],"groupId":"lh_i19jx40d8t1dzkv4z8","wave":0,"limits":{"caps":{}},"claimsRead":1798566404591,"dueAt":1798566408230,"sentAt":1798566408255}', null, null, null, 0, 0, 400000, null, null, 'MiniMax-H3', 0, 2);
INSERT INTO jobs VALUES ('lh_59oanmnrc0l8tt4wvi', '', 'mcp-hailuo', 'minimax-v2', 0, 'queued minimax-h3', 'lh_i19jx40d8t1dzkv4z8', 0, 1, 'minimax-v2 http://minimax.invalid limited', '9e0330c47b09b066', 1798566408230, 'queued', null, null, null, null, 0, 1, 0, 0, null, null, 9007199254740991, 400000, null, '{"id":"lh_59oanmnrc0l8tt4wvi","request":{"model":"MiniMax-H3","content":[{"type":"text","text":"queued"}],"resolution":"768P","duration":5,"ratio":"16:9"},"units":1,"billed":false,"notices":[],"facts":{},"position":1,"round":0,"ready":true,"sends":0,"setbacks":0,"misses":0,"destinations":[{"folder":"/sandbox/output/2-videos-being-sent-zkv4z8","name":"2-queued"}],"files":[],"copiesAsked":0,"copiesMade":0,"createdAt":1798566408230,"kind":"purchase","owner":"","server":"mcp-hailuo","route":{"provider":"minimax-v2","baseUrl":"http://minimax.invalid","keyId":"9e0330c47b09b066","variables":["MINIMAX_API_KEY","MINIMAX_API_HOST"]},"state":"queued","label":"queued","model":"MiniMax-H3","cost":{"usd":0.4,"basis":"estimate"},"quotedUsd":0.4,"rows":[{"number":2,"fileName":"2-queued","claim":{"scope":"e226dc9cdf5f10c1c985c8afb41371bb","keys":"quJrM8P9/X/ErC4x"},"usd":0.4}],"groupId":"lh_i19jx40d8t1dzkv4z8","wave":1,"held":true,"limits":{"caps":{}},"claimsRead":1798566404591}', null, null, null, 1, 0, 400000, null, null, 'MiniMax-H3', 1, 0);
INSERT INTO requests VALUES ('', '6d177ac62df5aa90006741f47b3ac6a5910d8ae24268aa3ec8384aa6655b6749', 1, 'lh_4gpgmu2meh14vet71e', 0);
INSERT INTO requests VALUES ('', '73f0ba986c773f1bbbdece19c39f142ddb55d8f3f9d2578288b7278a37355ba5', 1, 'lh_008oy74jtcwn1xmukr', 0);
INSERT INTO requests VALUES ('', '3c6842c2bcbd81deb9a20eaa2ce06792b01394141619928d68d9227fafc8f25b', 1, 'lh_fvjheo7nfx33e9tq4w', 0);
INSERT INTO requests VALUES ('', '81f3078a574bd68257d953e0fd792343f57cda6f346ffeb077e3ed7a03652d74', 1, 'lh_4kj1bo9a7xdz9rfgp8', 0);
INSERT INTO requests VALUES ('', '63a2001733ff06b9195adb856aac0e3fa7a03d359e7a0ee1ce5715a192468ea0', 1, 'lh_xehhhh7gygb4ti89nu', 0);
INSERT INTO requests VALUES ('', '06131b7546c3eb00ff9f9f97db42117c9af69e068e626cd1db8308a3b00ed2db', 1, 'lh_xn09mhbwrmukyezco7', 0);
INSERT INTO requests VALUES ('', '8a1690a1c93faae5260449fc27cbc2bf3c72a617b2d12e939093b3d36fcbe7ab', 1, 'lh_3pvopk5s9ic7jjo4d5', 0);
INSERT INTO requests VALUES ('', 'db4c447a0f27a60facb7c627d8bea1f397f07378e8cdcb991a620c3e38bc913e', 1, 'lh_4we982ir4cs2hiw48q', 0);
INSERT INTO requests VALUES ('', '326bdb5568bf9ec06bb5745f5a7df3f9096a5b5a4fc88d198915910b18de3fff', 1, 'lh_b8q4iwmgx2blfju60q', 0);
INSERT INTO requests VALUES ('', 'addf526be29ed82f0059533fcda395a38cf7de9a55cf8ceb3385cc665e5a8218', 1, 'lh_i19jx40d8t1dzkv4z8', 0);
INSERT INTO gates VALUES ('records housekeeping ', 0, null);
INSERT INTO gates VALUES ('records setting ', 0, null);
INSERT INTO gates VALUES ('budget', 0, null);
INSERT INTO gates VALUES ('submit gemini-images-v1beta http://gemini.invalid cf58f52e58146036', 0, null);
INSERT INTO gates VALUES ('records handed-images ', 0, null);
INSERT INTO gates VALUES ('submit gemini-batch-v1beta http://gemini.invalid cf58f52e58146036', 0, null);
INSERT INTO gates VALUES ('records gemini conversation ', 0, null);
INSERT INTO gates VALUES ('submit gemini-text-v1beta http://gemini.invalid cf58f52e58146036', 0, null);
INSERT INTO gates VALUES ('submit minimax-v2 http://minimax.invalid 9e0330c47b09b066', 0, null);
INSERT INTO gates VALUES ('submit minimax-v1 http://minimax.invalid 9e0330c47b09b066', 0, '{"unknowns":1}');
INSERT INTO records VALUES ('', 'housekeeping', 'writtenAt', '1798566419375', 1798566419375);
INSERT INTO records VALUES ('', 'setting', 'dailyBudgetUsd', '50', 1798566402771);
INSERT INTO records VALUES ('', 'housekeeping', 'answered http://gemini.invalid', 'true', 1798566403168);
INSERT INTO records VALUES ('', 'handed-images', 'lh_4gpgmu2meh14vet71e', '[1]', 1798566403275);
INSERT INTO records VALUES ('', 'gemini conversation', 'conv_89aa2ae9-40a4-437c-a7fa-d369c52a916a', '{"turns":[{"role":"user","parts":[{"text":"Hello"}]},{"role":"model","parts":[{"text":"Demo answer b498bf75 about: Hello","thoughtSignature":"c2lnbmF0dXJl"}]}],"createdAt":"2026-12-29T17:46:43.949Z","lastActivity":"2026-12-29T17:46:43.949Z"}', 1798566403950);
INSERT INTO records VALUES ('', 'housekeeping', 'answered http://sats4ai.invalid/api/mcp', 'true', 1798566404274);
INSERT INTO records VALUES ('', 'housekeeping', 'answered http://minimax.invalid', 'true', 1798566404918);
INSERT INTO claims VALUES (1798566403060, '', 'c20142acc86529b80f11ba9a046cf78b', 'lh_7plnidufkrfytbq574', null, 'ReowrZJI/dzX6yEZ');
INSERT INTO claims VALUES (1798566403061, '', '346bbb4fcf4a172dce726b2c624bb96f', 'lh_etmzez3wm8ndhxp9ti', null, 'B48azEloxhyb/Ldy');
INSERT INTO claims VALUES (1798566403732, '', '29a6f6fabb85e5cbce5e330f616910a003d1df23f0b4690e3cdf7ad67c2170ed', 'lh_kmvxktnr0vscncx2do', null, 'W6FUwAhMaN0CcAcM');
INSERT INTO claims VALUES (1798566404508, '', 'f14a1f1c76c179e4d0f0c7fcc2033a58', 'lh_g70rak29hbh5ogoujk', null, 'Iwo7GI7gmqxeTb6I');
INSERT INTO claims VALUES (1798566404509, '', 'ba4854be84ff79deb357a777bc39a3a3', 'lh_s7n4561gk7hazx6shv', null, 'mitngp9fYmjk/OQO');
INSERT INTO claims VALUES (1798566404591, '', '1d980b1ede7232828788b706348acdff', 'lh_pte5ays6qcta7nt0ej', null, 'SoHTAQKFfF+aJbRj');
INSERT INTO claims VALUES (1798566408231, '', '21f0090910b9ea98a08e313a5755a38b', 'lh_9fj1hjyxo1x7vzrv10', null, 'tmgZurNRa2qdKhRq');
INSERT INTO claims VALUES (1798566408232, '', 'e226dc9cdf5f10c1c985c8afb41371bb', 'lh_59oanmnrc0l8tt4wvi', null, 'quJrM8P9/X/ErC4x');
INSERT INTO spending VALUES ('everyone', 30023997515, 800000);
INSERT INTO spending VALUES ('owner ', 30023997515, 800000);
INSERT INTO spending VALUES ('everyone', 5995221, 1514351);
INSERT INTO spending VALUES ('owner ', 5995221, 1514351);
INSERT INTO spending_changes VALUES ('', 9007199254740991, -400000);
INSERT INTO spending_changes VALUES ('', 1798566408255, 400000);
INSERT INTO words VALUES ('lh_4gpgmu2meh14vet71e', 'lh_4gpgmu2meh14vet71e', '', 'a red kite
gemini-nano-banana-2.1
index.html
manifest.json
results.csv');
INSERT INTO words VALUES ('lh_7plnidufkrfytbq574', 'lh_4gpgmu2meh14vet71e', '', 'a red kite
gemini-nano-banana-2.1
1-a-red-kite.png');
INSERT INTO words VALUES ('lh_etmzez3wm8ndhxp9ti', 'lh_4gpgmu2meh14vet71e', '', 'blocked
gemini-nano-banana-2.1');
INSERT INTO words VALUES ('lh_008oy74jtcwn1xmukr', 'lh_008oy74jtcwn1xmukr', '', 'rows.csv
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_kmvxktnr0vscncx2do', 'lh_008oy74jtcwn1xmukr', '', 'rows
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_jxih0z46f14lfwiiut', 'lh_jxih0z46f14lfwiiut', '', 'hello
gemini-3.8-flash');
INSERT INTO words VALUES ('lh_fvjheo7nfx33e9tq4w', 'lh_fvjheo7nfx33e9tq4w', '', 'unpaid
generate_video');
INSERT INTO words VALUES ('lh_4kj1bo9a7xdz9rfgp8', 'lh_4kj1bo9a7xdz9rfgp8', '', '{{thing}}
caption {{idea}}
rows
rows.json
table
gemini-3.5-flash-lite
results.csv');
INSERT INTO words VALUES ('lh_g70rak29hbh5ogoujk', 'lh_4kj1bo9a7xdz9rfgp8', '', 'an owl
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_pte5ays6qcta7nt0ej', 'lh_4kj1bo9a7xdz9rfgp8', '', 'caption demo answer 8dba934a about: an owl
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_s7n4561gk7hazx6shv', 'lh_4kj1bo9a7xdz9rfgp8', '', 'blocked
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_u7t8cqggn6ykwjqdh0', 'lh_4kj1bo9a7xdz9rfgp8', '', 'caption
gemini-3.5-flash-lite');
INSERT INTO words VALUES ('lh_xehhhh7gygb4ti89nu', 'lh_xehhhh7gygb4ti89nu', '', 'saved
minimax-h3
saved-ti89nu.mp4');
INSERT INTO words VALUES ('lh_xn09mhbwrmukyezco7', 'lh_xn09mhbwrmukyezco7', '', 'cancelled
minimax-h3');
INSERT INTO words VALUES ('lh_3pvopk5s9ic7jjo4d5', 'lh_3pvopk5s9ic7jjo4d5', '', 'lost
minimax-hailuo-2.3');
INSERT INTO words VALUES ('lh_4we982ir4cs2hiw48q', 'lh_4we982ir4cs2hiw48q', '', 'being saved
minimax-h3');
INSERT INTO words VALUES ('lh_b8q4iwmgx2blfju60q', 'lh_b8q4iwmgx2blfju60q', '', 'running
minimax-h3');
INSERT INTO words VALUES ('lh_i19jx40d8t1dzkv4z8', 'lh_i19jx40d8t1dzkv4z8', '', '2 videos: being sent
minimax-h3
index.html');
INSERT INTO words VALUES ('lh_9fj1hjyxo1x7vzrv10', 'lh_i19jx40d8t1dzkv4z8', '', 'being sent
minimax-h3');
INSERT INTO words VALUES ('lh_59oanmnrc0l8tt4wvi', 'lh_i19jx40d8t1dzkv4z8', '', 'queued
minimax-h3');
INSERT INTO group_costs VALUES ('lh_4gpgmu2meh14vet71e', 0, 1, 3, 33600);
INSERT INTO group_costs VALUES ('lh_4gpgmu2meh14vet71e', 0, 0, 33600, 33600);
INSERT INTO group_costs VALUES ('lh_008oy74jtcwn1xmukr', 0, 0, 378, 378);
INSERT INTO group_costs VALUES ('lh_4kj1bo9a7xdz9rfgp8', 0, 1, 222, 2258);
CREATE TRIGGER cost_added AFTER INSERT ON jobs BEGIN INSERT INTO spending_changes
  SELECT NEW.owner, NEW.spent_at, NEW.micro_usd WHERE NEW.spent_at IS NOT NULL AND NEW.micro_usd <> 0; END;
CREATE TRIGGER cost_changed AFTER UPDATE ON jobs WHEN COALESCE(OLD.spent_at, 0) <> COALESCE(NEW.spent_at, 0)
  OR COALESCE(OLD.micro_usd, 0) <> COALESCE(NEW.micro_usd, 0)
          BEGIN INSERT INTO spending_changes
  SELECT OLD.owner, OLD.spent_at, -OLD.micro_usd WHERE OLD.spent_at IS NOT NULL AND OLD.micro_usd <> 0; INSERT INTO spending_changes
  SELECT NEW.owner, NEW.spent_at, NEW.micro_usd WHERE NEW.spent_at IS NOT NULL AND NEW.micro_usd <> 0; END;
CREATE TRIGGER settled_cost_added AFTER INSERT ON jobs WHEN NEW.group_id IS NOT NULL AND NEW.settled = 1 AND NEW.billed = 1
          BEGIN INSERT INTO group_costs
    SELECT NEW.group_id, NEW.round, COALESCE(NEW.reported, 0),
      + COALESCE(NEW.micro_usd, 0), + COALESCE(NEW.quoted_micro_usd, 0)
    WHERE NEW.group_id IS NOT NULL AND NEW.settled = 1 AND NEW.billed = 1
    ON CONFLICT (group_id, round, reported) DO UPDATE
      SET cost = group_costs.cost + excluded.cost, quoted = group_costs.quoted + excluded.quoted; END;
CREATE TRIGGER settled_cost_changed AFTER UPDATE OF document ON jobs WHEN (OLD.group_id IS NOT NULL AND OLD.settled = 1 AND OLD.billed = 1) OR (NEW.group_id IS NOT NULL AND NEW.settled = 1 AND NEW.billed = 1)
          BEGIN INSERT INTO group_costs
    SELECT OLD.group_id, OLD.round, COALESCE(OLD.reported, 0),
      - COALESCE(OLD.micro_usd, 0), - COALESCE(OLD.quoted_micro_usd, 0)
    WHERE OLD.group_id IS NOT NULL AND OLD.settled = 1 AND OLD.billed = 1
    ON CONFLICT (group_id, round, reported) DO UPDATE
      SET cost = group_costs.cost + excluded.cost, quoted = group_costs.quoted + excluded.quoted; INSERT INTO group_costs
    SELECT NEW.group_id, NEW.round, COALESCE(NEW.reported, 0),
      + COALESCE(NEW.micro_usd, 0), + COALESCE(NEW.quoted_micro_usd, 0)
    WHERE NEW.group_id IS NOT NULL AND NEW.settled = 1 AND NEW.billed = 1
    ON CONFLICT (group_id, round, reported) DO UPDATE
      SET cost = group_costs.cost + excluded.cost, quoted = group_costs.quoted + excluded.quoted; END;
CREATE TRIGGER revised AFTER UPDATE OF document ON jobs WHEN NEW.group_id IS NOT NULL AND NEW.revision = OLD.revision
          BEGIN UPDATE jobs SET revision = revision + 1 WHERE id = NEW.id; END;
CREATE TRIGGER job_deleted AFTER DELETE ON jobs BEGIN DELETE FROM words WHERE job_id = OLD.id; END;
