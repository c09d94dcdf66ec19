-- Format 1. additions.py adds to it. Any other change raises VERSION in database.py, with a migration.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;  -- value is JSON

CREATE TABLE tags (uid TEXT PRIMARY KEY, piece TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of the history: dates can be wrong
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    options TEXT NOT NULL,
    secret INTEGER NOT NULL DEFAULT 0,
    started INTEGER NOT NULL,
    ended INTEGER,
    date_sure INTEGER NOT NULL
);

CREATE TABLE actions (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    joined INTEGER NOT NULL,  -- saved together with the action before it
    action TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE seats (
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    bot TEXT,
    score INTEGER,
    won INTEGER,  -- null until the game is over
    skill REAL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE INDEX results ON seats (player, game, game_id) WHERE won IS NOT NULL AND bot IS NULL;

-- Kept up by the triggers, so that the players' figures cost the same however long the history is.
CREATE TABLE totals (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    plays INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

CREATE TRIGGER count_result AFTER UPDATE ON seats WHEN new.won IS NOT NULL AND new.bot IS NULL BEGIN
    INSERT INTO totals VALUES (new.player, new.game, 1, new.won)
    ON CONFLICT (player, game) DO UPDATE SET plays = plays + 1, wins = wins + new.won;
END;

CREATE TRIGGER discount_result BEFORE UPDATE ON seats WHEN old.won IS NOT NULL AND old.bot IS NULL BEGIN
    UPDATE totals SET plays = plays - 1, wins = wins - old.won WHERE player = old.player AND game = old.game;
    DELETE FROM totals WHERE player = old.player AND game = old.game AND plays = 0;
END;
