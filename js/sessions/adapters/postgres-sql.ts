// Each write is one statement, so it is atomic on a pool, on a shared connection and behind a transaction pooler alike.
import { FORMAT_VERSION } from './format.js';

const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint';
const SESSION = 'project_key = $1 AND session_id = $2';
const TRANSCRIPT = `${SESSION} AND subpath = $3`;

export type Statements = Record<
  | 'exists'
  | 'create'
  | 'format'
  | 'inspect'
  | 'begin'
  | 'extend'
  | 'load'
  | 'sessions'
  | 'summaries'
  | 'subpaths'
  | 'deleteSession'
  | 'deleteSubpath',
  string
>;

/** `prefix` must be a plain identifier. All other text travels as parameters. */
export function statementsFor(prefix: string): Statements {
  const format = `${prefix}_format`;
  const transcripts = `${prefix}_transcripts`;
  const entries = `${prefix}_entries`;

  // $1 fingerprints, $2 lines, as one text because pg is slow to escape an array of them.
  // Inserts nothing unless the `won` before it yields the transcript's row.
  const insertEntries = `
    INSERT INTO ${entries} (transcript_id, position, fingerprint, entry)
    SELECT won.id, won.length - cardinality($1::text[]) + batch.place, batch.fingerprint, batch.entry
    FROM won, unnest($1::text[], string_to_array($2::text, chr(10)))
      WITH ORDINALITY AS batch (fingerprint, entry, place)`;

  return {
    exists: `SELECT 1 WHERE to_regclass('${format}') IS NOT NULL`,

    // Sent as one message, hence one transaction. IF NOT EXISTS alone fails when two workers start together.
    create: `
      SELECT pg_advisory_xact_lock(hashtext('${format}'));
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
      SELECT id::text, length::text, summary,
        (SELECT string_agg(fingerprint, ' ') FROM ${entries}
         WHERE transcript_id = id AND fingerprint = ANY ($4::text[])) AS known
      FROM ${transcripts} WHERE ${TRANSCRIPT}`,

    begin: `
      WITH won AS (
        INSERT INTO ${transcripts} (length, mtime, summary, project_key, session_id, subpath)
        VALUES (cardinality($1::text[]), ${NOW}, $3, $4, $5, $6)
        ON CONFLICT DO NOTHING RETURNING id, length
      ) ${insertEntries}`,

    // An id is never used again and a length only grows, so together they name one state of a transcript.
    extend: `
      WITH won AS (
        UPDATE ${transcripts}
        SET length = length + cardinality($1::text[]), mtime = greatest(mtime, ${NOW}), summary = $3
        WHERE id = $4 AND length = $5 RETURNING id, length
      ) ${insertEntries}`,

    load: `
      SELECT entry FROM ${entries}
      WHERE transcript_id = (SELECT id FROM ${transcripts} WHERE ${TRANSCRIPT}) ORDER BY position`,

    sessions: `SELECT session_id, mtime::text FROM ${transcripts} WHERE project_key = $1 AND subpath = ''`,
    summaries: `SELECT session_id, mtime::text, summary FROM ${transcripts} WHERE project_key = $1 AND subpath = ''`,
    subpaths: `SELECT subpath FROM ${transcripts} WHERE ${SESSION} AND subpath <> ''`,
    deleteSession: `DELETE FROM ${transcripts} WHERE ${SESSION}`,
    deleteSubpath: `DELETE FROM ${transcripts} WHERE ${TRANSCRIPT}`,
  };
}
