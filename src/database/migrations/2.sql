-- For questions in SQL. Both are written in the same transaction as the records that they show.
CREATE TABLE arcade_players (
    id   text COLLATE "C" PRIMARY KEY,
    name text NOT NULL
);

-- A match has one id, and a row for each of its players.
CREATE TABLE arcade_games (
    id       text COLLATE "C",
    player   text COLLATE "C",
    level    text NOT NULL,
    outcome  text NOT NULL,
    time_ms  bigint NOT NULL,
    score    bigint,
    ended_at timestamptz NOT NULL,
    PRIMARY KEY (id, player)
);
CREATE INDEX ON arcade_games (player);
CREATE INDEX ON arcade_games (ended_at);

-- Has a row until those two tables show all that older nodes have stored.
CREATE TABLE arcade_backfill ();
INSERT INTO arcade_backfill DEFAULT VALUES;

-- Has no rows. Every writer shares a lock on it, and one that needs the whole store takes it alone.
CREATE TABLE arcade_gate ();

-- A node of schema 1 locks no groups of records: its transactions are serializable instead. While
-- one is listed, so are all the others'.
ALTER TABLE arcade_nodes ADD COLUMN locks_groups boolean NOT NULL DEFAULT false;

-- Such a node may come back after it was cut off. Listing it waits for the writers that have not
-- seen it, and until then its writes are sent back to be tried again.
CREATE FUNCTION arcade_admit_older_node() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE arcade_gate IN EXCLUSIVE MODE;
    INSERT INTO arcade_backfill SELECT WHERE NOT EXISTS (SELECT FROM arcade_backfill);
    RETURN NEW;
END $$;
CREATE TRIGGER admit_older_node BEFORE INSERT ON arcade_nodes
FOR EACH ROW WHEN (NOT NEW.locks_groups) EXECUTE FUNCTION arcade_admit_older_node();

CREATE FUNCTION arcade_require_older_node() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The lock keeps it listed until this transaction has ended.
    PERFORM FROM arcade_nodes WHERE NOT locks_groups LIMIT 1 FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE serialization_failure USING MESSAGE = 'no node of schema 1 is listed';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER require_older_node BEFORE INSERT ON arcade_records
FOR EACH STATEMENT WHEN (current_setting('transaction_isolation') = 'serializable')
EXECUTE FUNCTION arcade_require_older_node();
