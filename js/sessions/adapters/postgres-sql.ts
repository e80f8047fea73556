// Each write is one statement, so it is atomic on a pool, on a shared connection and behind a transaction pooler alike.
import { PAGE_BYTES } from '../store/load.js';
import { FORMAT_VERSION } from './format.js';

const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint';
const SESSION = 'project_key = $1 AND session_id = $2';
const TRANSCRIPT = `${SESSION} AND subpath = $3`;
/**
 * A lease is a row of the transcripts table, so that no role needs new rights for it. No project can have its key,
 * because a colon is always escaped. `summary` is its id, and `mtime` is when it runs out.
 */
const LEASE_PROJECT = "$1::text || ':lease'";
const LEASE = `project_key = ${LEASE_PROJECT} AND session_id = $2 AND subpath = ''`;

export type Statements = ReturnType<typeof statementsFor>;

/** `prefix` must be a plain identifier, and `schema` is quoted. All other text travels as parameters. */
export function statementsFor(prefix: string, schema: string | undefined) {
  const stem = schema === undefined ? prefix : `"${schema.replaceAll('"', '""')}".${prefix}`;
  const format = `${stem}_format`;
  const transcripts = `${stem}_transcripts`;
  const entries = `${stem}_entries`;

  // The appends take $1 project, $2 session, $3 lease or null, $4 fingerprints, $5 lines, $6 summary.
  // The lines are one text, because pg is slow to escape an array of them.
  // The row lock makes the next holder wait for this write, so that what it then loads includes it.
  const isAllowed = `($3::text IS NULL OR EXISTS (SELECT FROM ${transcripts} WHERE ${LEASE} AND summary = $3 FOR SHARE))`;
  // Inserts nothing unless the `won` before it yields the transcript's row.
  const insertEntries = `
    INSERT INTO ${entries} (transcript_id, position, fingerprint, entry)
    SELECT won.id, won.length - cardinality($4::text[]) + batch.place, batch.fingerprint, batch.entry
    FROM won, unnest($4::text[], string_to_array($5::text, chr(10)))
      WITH ORDINALITY AS batch (fingerprint, entry, place)`;

  return {
    // Which schemas have the table $1: our own ($2, or else the first of the search path), and others on that path.
    schemas: `
      SELECT min(nspname::text) FILTER (WHERE is_own) AS own,
        string_agg(nspname::text, ', ') FILTER (WHERE NOT is_own AND nspname = ANY (current_schemas(false))) AS others
      FROM pg_catalog.pg_class JOIN pg_catalog.pg_namespace AS space ON space.oid = relnamespace,
        LATERAL (SELECT nspname = coalesce($2, current_schema()) AS is_own) AS which
      WHERE relname = $1`,

    // Sent as one message, hence one transaction. IF NOT EXISTS alone fails when two workers start together.
    create: `
      SELECT pg_advisory_xact_lock(hashtext('${prefix}_format'));
      CREATE TABLE IF NOT EXISTS ${format} (version integer PRIMARY KEY);
      INSERT INTO ${format} SELECT ${FORMAT_VERSION} WHERE NOT EXISTS (SELECT FROM ${format}) ON CONFLICT DO NOTHING;
      CREATE TABLE IF NOT EXISTS ${transcripts} (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        project_key text COLLATE "C" NOT NULL,
        session_id text COLLATE "C" NOT NULL,
        subpath text COLLATE "C" NOT NULL,
        length bigint NOT NULL,
        mtime bigint NOT NULL,
        summary text,
        UNIQUE (project_key, session_id, subpath)
      );
      CREATE TABLE IF NOT EXISTS ${entries} (
        transcript_id bigint NOT NULL REFERENCES ${transcripts} ON DELETE CASCADE,
        position bigint NOT NULL,
        fingerprint text COLLATE "C" NOT NULL,
        entry text NOT NULL,
        PRIMARY KEY (transcript_id, position),
        UNIQUE (transcript_id, fingerprint)
      )`,

    format: `SELECT max(version) AS version FROM ${format}`,

    // Numbers come as text, past any type parser that the application has set.
    inspect: `
      SELECT id::text, length::text, summary, (SELECT summary FROM ${transcripts} WHERE ${LEASE}) AS lease,
        (SELECT string_agg(fingerprint, ' ') FROM ${entries}
         WHERE transcript_id = id AND fingerprint = ANY ($4::text[])) AS known
      FROM (SELECT) AS always LEFT JOIN ${transcripts} ON ${TRANSCRIPT}`,

    begin: `
      WITH won AS (
        INSERT INTO ${transcripts} (length, mtime, summary, project_key, session_id, subpath)
        SELECT cardinality($4::text[]), ${NOW}, $6::text, $1::text, $2::text, $7::text WHERE ${isAllowed}
        ON CONFLICT DO NOTHING RETURNING id, length
      ) ${insertEntries}`,

    // An id is never used again and a length only grows, so together they name one state of a transcript.
    extend: `
      WITH won AS (
        UPDATE ${transcripts}
        SET length = length + cardinality($4::text[]), mtime = greatest(mtime, ${NOW}), summary = $6
        WHERE id = $7 AND length = $8 AND ${isAllowed} RETURNING id, length
      ) ${insertEntries}`,

    publish: `UPDATE ${transcripts} SET subpath = '', mtime = ${NOW}, summary = $4 WHERE ${TRANSCRIPT}`,

    // The lines after position $4, up to the one that fills a page.
    page: `
      SELECT length::text, page.* FROM ${transcripts}, LATERAL (
        SELECT count(*)::text, string_agg(entry, chr(10) ORDER BY position) AS text
        FROM (
          SELECT position, entry, sum(octet_length(entry)) OVER (ORDER BY position) - octet_length(entry) AS earlier
          FROM ${entries} WHERE transcript_id = id AND position > $4::bigint AND position <= $4::bigint + 500
        ) AS ahead WHERE earlier < ${PAGE_BYTES}
      ) AS page WHERE ${TRANSCRIPT}`,

    sessions: `SELECT session_id, mtime::text FROM ${transcripts} WHERE project_key = $1 AND subpath = ''`,
    summaries: `SELECT session_id, mtime::text, summary FROM ${transcripts} WHERE project_key = $1 AND subpath = ''`,
    subpaths: `SELECT subpath FROM ${transcripts} WHERE ${SESSION} AND subpath <> ''`,
    deleteSession: `DELETE FROM ${transcripts} WHERE ${SESSION}`,
    deleteSubpath: `DELETE FROM ${transcripts} WHERE ${TRANSCRIPT}`,

    // Not an advisory lock: that needs a connection of its own, and a host that is paused would keep it for good.
    acquire: `
      INSERT INTO ${transcripts} AS lease (project_key, session_id, subpath, length, summary, mtime)
      VALUES (${LEASE_PROJECT}, $2, '', 0, $3, ${NOW} + $4)
      ON CONFLICT (project_key, session_id, subpath) DO UPDATE SET summary = $3, mtime = excluded.mtime
      WHERE lease.summary = $3 OR lease.mtime <= ${NOW}`,
    renew: `UPDATE ${transcripts} SET mtime = ${NOW} + $4 WHERE ${LEASE} AND summary = $3`,
    release: `DELETE FROM ${transcripts} WHERE ${LEASE} AND summary = $3`,
  };
}
