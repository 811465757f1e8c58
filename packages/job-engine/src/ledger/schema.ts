import { LonghaulError } from "@longhaul/contracts";
import { query, type Statement, sql, type Transaction } from "./sql.ts";

type Dialect = "sqlite" | "postgres";

const COST_CHANGED = sql`COALESCE(OLD.spent_at, 0) <> COALESCE(NEW.spent_at, 0)
  OR COALESCE(OLD.micro_usd, 0) <> COALESCE(NEW.micro_usd, 0)`;
const LOG_OLD_COST = sql`INSERT INTO spending_changes
  SELECT OLD.owner, OLD.spent_at, -OLD.micro_usd WHERE OLD.spent_at IS NOT NULL AND OLD.micro_usd <> 0;`;
const LOG_NEW_COST = sql`INSERT INTO spending_changes
  SELECT NEW.owner, NEW.spent_at, NEW.micro_usd WHERE NEW.spent_at IS NOT NULL AND NEW.micro_usd <> 0;`;

/** What a member that has settled and was billed adds to its group's row in `group_costs`. */
const settledCost = (row: Statement, sign: Statement): Statement =>
  sql`INSERT INTO group_costs
    SELECT ${row}.group_id, ${row}.round, COALESCE(${row}.reported, 0),
      ${sign} COALESCE(${row}.micro_usd, 0), ${sign} COALESCE(${row}.quoted_micro_usd, 0)
    WHERE ${isSettledCost(row)}
    ON CONFLICT (group_id, round, reported) DO UPDATE
      SET cost = group_costs.cost + excluded.cost, quoted = group_costs.quoted + excluded.quoted;`;
const isSettledCost = (row: Statement): Statement =>
  sql`${row}.group_id IS NOT NULL AND ${row}.settled = 1 AND ${row}.billed = 1`;
const [OLD, NEW] = [sql`OLD`, sql`NEW`];
const TOUCHES_SETTLED_COST = sql`(${isSettledCost(OLD)}) OR (${isSettledCost(NEW)})`;
const MOVE_SETTLED_COST = sql`${settledCost(OLD, sql`-`)} ${settledCost(NEW, sql`+`)}`;
/** An older version has changed a member, and knows nothing of revisions. */
const REVISION_MISSED = sql`NEW.group_id IS NOT NULL AND NEW.revision = OLD.revision`;

interface Migration {
  /** The oldest format whose code can still write safely once this one is applied. */
  oldestWriter: number;
  statements: Statement[];
  /** These follow `statements`, where the databases differ. */
  only?: Record<Dialect, Statement[]>;
}

/** Several versions share one ledger, so a migration only ever adds. Format N is the first N of these. */
const MIGRATIONS: readonly Migration[] = [
  {
    oldestWriter: 1,
    statements: [
      // `document` is the job. The other columns are derived from it for the indexes, except for the lease.
      sql`CREATE TABLE jobs (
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
      )`,
      sql`CREATE INDEX jobs_due ON jobs (due_at, lane, step) WHERE due_at IS NOT NULL`,
      sql`CREATE INDEX jobs_work ON jobs (lane, step, due_at, position) WHERE step IS NOT NULL`,
      sql`CREATE INDEX jobs_in_flight ON jobs (lane, key_id) WHERE in_flight = 1`,
      sql`CREATE INDEX jobs_sent ON jobs (lane, key_id, sent_at) WHERE sent_at IS NOT NULL`,
      sql`CREATE INDEX jobs_spent ON jobs (spent_at, owner, micro_usd) WHERE spent_at IS NOT NULL`,
      sql`CREATE INDEX jobs_remote ON jobs (remote_id) WHERE remote_id IS NOT NULL`,
      sql`CREATE INDEX jobs_members ON jobs (group_id, settled, held, billed, round) WHERE group_id IS NOT NULL`,
      sql`CREATE INDEX jobs_listed ON jobs (owner, created_at, id) WHERE listed = 1`,
      sql`CREATE INDEX jobs_ended ON jobs (ended_at)`,
      sql`CREATE TABLE requests (
        owner TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        take BIGINT NOT NULL,
        job_id TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (owner, fingerprint, take)
      )`,
      sql`CREATE INDEX requests_job ON requests (job_id)`,
      sql`CREATE TABLE gates (name TEXT PRIMARY KEY, closed_until BIGINT NOT NULL)`,
      sql`CREATE TABLE records (
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        changed_at BIGINT NOT NULL,
        PRIMARY KEY (owner, kind, key)
      )`,
    ],
  },
  {
    oldestWriter: 1,
    statements: [
      sql`ALTER TABLE gates ADD COLUMN health TEXT`,
      sql`ALTER TABLE jobs ADD COLUMN barred_keys TEXT`,
      sql`ALTER TABLE jobs ADD COLUMN full_folder TEXT`,
      sql`CREATE INDEX jobs_full ON jobs (full_folder) WHERE full_folder IS NOT NULL`,
      sql`CREATE INDEX jobs_unsent ON jobs (created_at) WHERE step IN ('prepare', 'submit')`,
      // The addresses that earlier jobs show to have answered. A lane is the adapter's name, a space and the
      // address.
      sql`INSERT INTO records (owner, kind, key, value, changed_at)
        SELECT DISTINCT '', 'housekeeping', 'answered ' || SUBSTR(lane, LENGTH(provider) + 2), 'true', 0 FROM jobs
        WHERE sent_at IS NOT NULL AND (remote_id IS NOT NULL OR state IN ('collecting', 'succeeded'))`,
    ],
  },
  {
    oldestWriter: 1,
    statements: [
      // One record holds all the keys of a batch, so that a million rows are claimed in twenty short inserts.
      sql`CREATE TABLE claims (
        number BIGINT PRIMARY KEY,
        owner TEXT NOT NULL,
        scope TEXT NOT NULL,
        job_id TEXT NOT NULL,
        role TEXT,
        keys TEXT NOT NULL
      )`,
      sql`CREATE INDEX claims_scope ON claims (owner, scope, number)`,
      sql`CREATE INDEX claims_job ON claims (job_id)`,
    ],
  },
  {
    oldestWriter: 1,
    statements: [
      sql`ALTER TABLE jobs ADD COLUMN awaits TEXT`,
      sql`CREATE INDEX jobs_awaiting ON jobs (awaits) WHERE awaits IS NOT NULL`,
      sql`ALTER TABLE jobs ADD COLUMN wave INTEGER`,
      sql`ALTER TABLE jobs ADD COLUMN reported INTEGER`,
      sql`ALTER TABLE jobs ADD COLUMN quoted_micro_usd BIGINT`,
      sql`ALTER TABLE jobs ADD COLUMN margin_micro_usd BIGINT`,
      sql`CREATE INDEX jobs_margin ON jobs (spent_at) WHERE margin_micro_usd IS NOT NULL`,
      sql`CREATE TABLE journal (
        job_id TEXT NOT NULL,
        place INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        body TEXT NOT NULL,
        micro_usd BIGINT,
        PRIMARY KEY (job_id, place)
      )`,
      // See `day-totals.ts`.
      sql`CREATE TABLE spending (
        scope TEXT NOT NULL,
        slot BIGINT NOT NULL,
        micro_usd BIGINT NOT NULL,
        PRIMARY KEY (scope, slot)
      )`,
      sql`CREATE TABLE spending_changes (owner TEXT NOT NULL, spent_at BIGINT NOT NULL, micro_usd BIGINT NOT NULL)`,
      sql`INSERT INTO spending_changes SELECT owner, MIN(spent_at), SUM(micro_usd) FROM jobs
        WHERE spent_at IS NOT NULL AND micro_usd <> 0 GROUP BY owner, spent_at / 300000`,
    ],
    only: {
      sqlite: [
        sql`CREATE TRIGGER cost_added AFTER INSERT ON jobs BEGIN ${LOG_NEW_COST} END`,
        sql`CREATE TRIGGER cost_changed AFTER UPDATE ON jobs WHEN ${COST_CHANGED}
          BEGIN ${LOG_OLD_COST} ${LOG_NEW_COST} END`,
      ],
      postgres: [
        sql`CREATE FUNCTION log_cost() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
          AS $body$ BEGIN ${LOG_OLD_COST} ${LOG_NEW_COST} RETURN NULL; END $body$`,
        sql`CREATE TRIGGER cost_added AFTER INSERT ON jobs FOR EACH ROW EXECUTE FUNCTION log_cost()`,
        sql`CREATE TRIGGER cost_changed AFTER UPDATE ON jobs FOR EACH ROW WHEN (${COST_CHANGED})
          EXECUTE FUNCTION log_cost()`,
      ],
    },
  },
  {
    oldestWriter: 1,
    statements: [
      // See `history.ts`. A job without a model was added by an older version, and has yet to be indexed.
      sql`ALTER TABLE jobs ADD COLUMN project TEXT`,
      sql`ALTER TABLE jobs ADD COLUMN model TEXT`,
      sql`CREATE INDEX jobs_unindexed ON jobs (id) WHERE model IS NULL`,
      sql`CREATE TABLE words (
        job_id TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
        listed_id TEXT NOT NULL,
        owner TEXT NOT NULL,
        text TEXT NOT NULL
      )`,
      // These hold every column that a list or a total needs, so that neither reads the documents.
      sql`CREATE INDEX jobs_history ON jobs (owner, created_at, id, state, server, project) WHERE listed = 1`,
      sql`DROP INDEX jobs_listed`,
      sql`CREATE INDEX jobs_costs ON jobs (spent_at, id, owner, micro_usd, sats, project, model, server, provider)
        WHERE spent_at IS NOT NULL`,
      sql`DROP INDEX jobs_spent`,
      // See `turns.ts`.
      sql`ALTER TABLE jobs ADD COLUMN turn BIGINT NOT NULL DEFAULT 0`,
      sql`CREATE INDEX jobs_turns ON jobs (lane, step, turn, due_at, position) WHERE step IN ('prepare', 'submit', 'collect')`,
      sql`CREATE INDEX jobs_own_turns ON jobs (owner, provider, turn) WHERE listed = 1 AND state = 'queued'`,
      // See `blocks.ts`.
      sql`ALTER TABLE jobs ADD COLUMN revision BIGINT NOT NULL DEFAULT 0`,
      sql`CREATE INDEX jobs_revisions ON jobs (group_id, (position / 100), revision) WHERE group_id IS NOT NULL`,
      // See `send-check.ts`.
      sql`CREATE INDEX jobs_connecting ON jobs (group_id) WHERE step = 'submit' AND lease IS NOT NULL`,
      sql`CREATE TABLE group_costs (
        group_id TEXT NOT NULL,
        round INTEGER NOT NULL,
        reported INTEGER NOT NULL,
        cost BIGINT NOT NULL,
        quoted BIGINT NOT NULL,
        PRIMARY KEY (group_id, round, reported)
      )`,
      sql`INSERT INTO group_costs
        SELECT group_id, round, COALESCE(reported, 0), COALESCE(SUM(micro_usd), 0), COALESCE(SUM(quoted_micro_usd), 0)
        FROM jobs WHERE ${isSettledCost(sql`jobs`)} GROUP BY 1, 2, 3`,
    ],
    only: {
      sqlite: [
        sql`CREATE TRIGGER settled_cost_added AFTER INSERT ON jobs WHEN ${isSettledCost(NEW)}
          BEGIN ${settledCost(NEW, sql`+`)} END`,
        sql`CREATE TRIGGER settled_cost_changed AFTER UPDATE OF document ON jobs WHEN ${TOUCHES_SETTLED_COST}
          BEGIN ${MOVE_SETTLED_COST} END`,
        sql`CREATE TRIGGER revised AFTER UPDATE OF document ON jobs WHEN ${REVISION_MISSED}
          BEGIN UPDATE jobs SET revision = revision + 1 WHERE id = NEW.id; END`,
        // SQLite follows a reference only on connections that ask it to.
        sql`CREATE TRIGGER job_deleted AFTER DELETE ON jobs BEGIN DELETE FROM words WHERE job_id = OLD.id; END`,
      ],
      postgres: [
        sql`CREATE FUNCTION move_settled_cost() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
          AS $body$ BEGIN ${MOVE_SETTLED_COST} RETURN NULL; END $body$`,
        sql`CREATE TRIGGER settled_cost_added AFTER INSERT ON jobs FOR EACH ROW WHEN (${isSettledCost(NEW)})
          EXECUTE FUNCTION move_settled_cost()`,
        sql`CREATE TRIGGER settled_cost_changed AFTER UPDATE OF document ON jobs FOR EACH ROW
          WHEN (${TOUCHES_SETTLED_COST}) EXECUTE FUNCTION move_settled_cost()`,
        sql`CREATE FUNCTION revise() RETURNS trigger LANGUAGE plpgsql
          AS $body$ BEGIN NEW.revision := NEW.revision + 1; RETURN NEW; END $body$`,
        sql`CREATE TRIGGER revised BEFORE UPDATE OF document ON jobs FOR EACH ROW WHEN (${REVISION_MISSED})
          EXECUTE FUNCTION revise()`,
      ],
    },
  },
];

export const LEDGER_FORMAT = MIGRATIONS.length;

/**
 * Brings the ledger up to this version's format. The caller makes sure that one process does so at a time.
 */
export function* migrate(dialect: Dialect): Transaction<void> {
  yield sql`CREATE TABLE IF NOT EXISTS formats (format INTEGER PRIMARY KEY, oldest_writer INTEGER NOT NULL)`;
  const applied = yield* query<{ oldest_writer: number }>(sql`SELECT oldest_writer FROM formats`);
  if (applied.some(({ oldest_writer }) => oldest_writer > LEDGER_FORMAT)) {
    throw new LonghaulError(
      `The ledger has format ${applied.length}, which this version (format ${LEDGER_FORMAT}) cannot write`,
      { remedy: "Upgrade this server to its latest version. The ledger was left as it is" },
    );
  }
  for (const [index, { statements, only, oldestWriter }] of MIGRATIONS.entries()) {
    if (index < applied.length) continue;
    for (const statement of [...statements, ...(only?.[dialect] ?? [])]) yield statement;
    yield sql`INSERT INTO formats (format, oldest_writer) VALUES (${index + 1}, ${oldestWriter})`;
  }
}
