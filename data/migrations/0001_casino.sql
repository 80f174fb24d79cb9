-- Times are Unix seconds. The JSON columns are described in data/formats.py.

CREATE TABLE guilds (
    id         INTEGER PRIMARY KEY,
    house      INTEGER NOT NULL,
    mint       INTEGER NOT NULL,
    season     INTEGER NOT NULL,
    removed_at REAL,
    settings   TEXT NOT NULL
);

-- A row with a negative id is all that is left of a member who deleted their data.
CREATE TABLE members (
    guild    INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    balance  INTEGER NOT NULL CHECK (balance >= 0),
    staked   INTEGER NOT NULL CHECK (staked >= 0),
    winnings INTEGER NOT NULL,
    profile  TEXT NOT NULL,
    PRIMARY KEY (guild, id)
) WITHOUT ROWID;

CREATE TABLE tables (
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    chips   INTEGER NOT NULL CHECK (chips >= 0),
    is_open INTEGER NOT NULL,
    state   TEXT NOT NULL,
    UNIQUE (guild, channel, kind)
);

-- Double entry: each row takes chips from one account and gives them to another.
CREATE TABLE ledger (
    id          INTEGER PRIMARY KEY,
    guild       INTEGER NOT NULL,
    at          REAL NOT NULL,
    source      TEXT NOT NULL,
    destination TEXT NOT NULL,
    chips       INTEGER NOT NULL CHECK (chips > 0),
    reason      TEXT NOT NULL,
    actor       INTEGER
);
CREATE INDEX ledger_by_guild ON ledger (guild);

CREATE TABLE history (
    id     INTEGER PRIMARY KEY,
    guild  INTEGER NOT NULL,
    member INTEGER NOT NULL,
    at     REAL NOT NULL,
    what   TEXT NOT NULL,
    change INTEGER NOT NULL,
    worth  INTEGER NOT NULL,
    other  INTEGER
);
CREATE INDEX history_by_member ON history (guild, member);

CREATE TABLE hourly_winnings (
    guild    INTEGER NOT NULL,
    hour     INTEGER NOT NULL,
    member   INTEGER NOT NULL,
    winnings INTEGER NOT NULL,
    PRIMARY KEY (guild, hour, member)
) WITHOUT ROWID;

CREATE TABLE revealed_seeds (
    id      INTEGER PRIMARY KEY,
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    at      REAL NOT NULL,
    rules   TEXT NOT NULL,
    seed    BLOB NOT NULL,
    results TEXT NOT NULL
);
CREATE INDEX revealed_seeds_by_table ON revealed_seeds (guild, channel, kind);

CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- Signs button ids.
CREATE TABLE button_key (key BLOB NOT NULL);
INSERT INTO button_key VALUES (randomblob(32));
