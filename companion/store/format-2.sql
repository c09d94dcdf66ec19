-- This file never changes. Another format has a file of its own, and a step in migrations.py.

PRAGMA user_version = 2;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;  -- value is JSON

CREATE TABLE tags (uid TEXT PRIMARY KEY, piece TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    options TEXT NOT NULL,
    secret INTEGER NOT NULL DEFAULT 0,
    started INTEGER NOT NULL,
    ended INTEGER,
    date_sure INTEGER NOT NULL,
    seconds INTEGER,  -- the time that it was played, without pauses; null if that is not known
    imported TEXT,  -- null if it was played here, else 'dated' or 'undated'
    title TEXT,
    title_key TEXT NOT NULL DEFAULT '',  -- see titles.py
    highest_wins INTEGER,
    settled_end INTEGER,  -- what `ended` becomes, if the game is entered or corrected after its day
    sort_date INTEGER,  -- `started`, unless a wrong clock would put the game out of its order
    source TEXT,  -- what the file that it came from knows it by
    batch INTEGER  -- the import that it goes with, if that is taken back
);
CREATE INDEX games_of_batch ON games (batch) WHERE batch IS NOT NULL;
CREATE INDEX games_of_title ON games (game, title_key, id);
CREATE INDEX games_by_date ON games (sort_date, id);  -- the order of the history
CREATE INDEX games_of_title_by_date ON games (game, title_key, sort_date, id);

-- An import takes many transactions, so that play goes on. The games of one that is not `whole` are deleted.
CREATE TABLE imports (batch INTEGER NOT NULL, made INTEGER NOT NULL, whole INTEGER NOT NULL);

CREATE TABLE actions (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    joined INTEGER NOT NULL,  -- saved together with the action before it
    action TEXT NOT NULL,
    checksum INTEGER,  -- with a flipped bit, an action may still be a legal one
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE seats (
    game_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    bot TEXT,
    score INTEGER,  -- may have decimals; null for none
    won INTEGER,  -- null until the game is over
    skill REAL,
    person TEXT,  -- see people.py
    title_key TEXT NOT NULL DEFAULT '',
    winnable INTEGER NOT NULL DEFAULT 1,
    team INTEGER,
    sort_date INTEGER,  -- the game's
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_of_person ON seats (person, game_id);
CREATE INDEX results_of_title ON seats (person, game, title_key, sort_date, game_id) WHERE won IS NOT NULL;
CREATE TRIGGER redate_game AFTER UPDATE OF sort_date ON games BEGIN
    UPDATE seats SET sort_date = new.sort_date WHERE game_id = new.id;
END;

-- A game as it was before its last change, if that was a correction.
CREATE TABLE corrections (
    game_id INTEGER PRIMARY KEY,
    options TEXT NOT NULL,
    actions TEXT NOT NULL,
    players INTEGER  -- how many; null for all
);

-- `record` is a digest of what was analysed, and `analysis` is JSON, deflated.
CREATE TABLE analyses (game_id INTEGER PRIMARY KEY, record BLOB NOT NULL, analysis BLOB NOT NULL);

CREATE TRIGGER delete_game AFTER DELETE ON games BEGIN
    DELETE FROM actions WHERE game_id = old.id;
    DELETE FROM seats WHERE game_id = old.id;
    DELETE FROM corrections WHERE game_id = old.id;
    DELETE FROM analyses WHERE game_id = old.id;
END;

-- Kept up by the triggers below, so that the players' figures cost the same however long the history is.
CREATE TABLE figures (
    person TEXT NOT NULL,
    game TEXT NOT NULL,
    title_key TEXT NOT NULL,
    plays INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    winnable INTEGER NOT NULL,
    PRIMARY KEY (person, game, title_key)
) WITHOUT ROWID;

-- A row that is inserted here is added to the figures.
CREATE VIEW counting AS SELECT * FROM figures;
CREATE TRIGGER count_result INSTEAD OF INSERT ON counting WHEN new.wins IS NOT NULL AND new.person != '' BEGIN
    INSERT INTO figures VALUES (new.person, new.game, new.title_key, new.plays, new.wins, new.winnable)
    ON CONFLICT (person, game, title_key) DO UPDATE
    SET plays = plays + new.plays, wins = wins + new.wins, winnable = winnable + new.winnable;
    DELETE FROM figures WHERE person = new.person AND plays = 0;
END;

CREATE TRIGGER insert_seat AFTER INSERT ON seats BEGIN
    INSERT INTO counting VALUES (new.person, new.game, new.title_key, 1, new.won, new.winnable);
END;
CREATE TRIGGER update_seat AFTER UPDATE ON seats BEGIN
    INSERT INTO counting VALUES (old.person, old.game, old.title_key, -1, -old.won, -old.winnable);
    INSERT INTO counting VALUES (new.person, new.game, new.title_key, 1, new.won, new.winnable);
END;
CREATE TRIGGER delete_seat AFTER DELETE ON seats BEGIN
    INSERT INTO counting VALUES (old.person, old.game, old.title_key, -1, -old.won, -old.winnable);
END;
