-- The ledger: the same keys and values as in sled and in a backup.
CREATE TABLE arcade_records (
    key   bytea PRIMARY KEY,
    value bytea NOT NULL
) WITH (fillfactor = 80);

-- Has no rows. Transactions that have collided take turns by locking it.
CREATE TABLE arcade_turnstile ();

CREATE TABLE arcade_nodes (
    id         bigint PRIMARY KEY,
    expires_at timestamptz NOT NULL,
    report     text NOT NULL
);

CREATE TABLE arcade_visits (
    node         bigint REFERENCES arcade_nodes ON DELETE CASCADE,
    number       bigint,
    name         text NOT NULL,
    level        text,
    is_watchable boolean NOT NULL,
    PRIMARY KEY (node, number)
);
CREATE INDEX ON arcade_visits (lower(name COLLATE "C"));

CREATE TABLE arcade_rooms (
    code    text PRIMARY KEY,
    node    bigint NOT NULL REFERENCES arcade_nodes ON DELETE CASCADE,
    seeking text,
    seated  jsonb NOT NULL DEFAULT '[]'
);
CREATE INDEX ON arcade_rooms (node);
CREATE INDEX ON arcade_rooms (seeking) WHERE seeking IS NOT NULL;
CREATE INDEX ON arcade_rooms USING gin (seated jsonb_path_ops);

-- Under a lock, so that two racers who look for a rival at the same moment find each other.
CREATE FUNCTION arcade_claim_room(wanted text, host bigint, level text) RETURNS SETOF arcade_rooms
LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(hashtext('arcade_rooms'));
    INSERT INTO arcade_rooms (code, node, seeking)
    SELECT wanted, host, level WHERE NOT EXISTS (SELECT FROM arcade_rooms WHERE seeking = level)
    ON CONFLICT DO NOTHING;
    SELECT * FROM arcade_rooms WHERE code = wanted OR seeking = level ORDER BY code <> wanted LIMIT 1;
$$;
