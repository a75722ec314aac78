CREATE TABLE bins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL UNIQUE,
    aisle INTEGER NOT NULL
);

-- The nightly loader sends parts and bins in any order.
CREATE TABLE parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sku TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    bin_id INTEGER NOT NULL REFERENCES bins (id) DEFERRABLE INITIALLY DEFERRED,
    reorder_level INTEGER,
    on_hand INTEGER NOT NULL
);

CREATE TABLE movements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    part_id INTEGER NOT NULL REFERENCES parts (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    change INTEGER NOT NULL,
    job TEXT
);

INSERT INTO bins VALUES (1, 'A1 top', 1), (2, 'A1 floor', 1), (3, 'C4 cage', 3), (4, 'D2 spare', 4);

INSERT INTO parts VALUES
    (1, 'BR-2210', 'Brake pad, front', 1, 8, 14),
    (2, 'BR-2290', 'Brake cable, 1.8 m', 1, 10, 6),
    (3, 'CH-0116', 'Chain, 116 links', 2, NULL, 9),
    (4, 'LT-0040', 'Dynamo lamp', 3, NULL, 0),
    (5, 'TY-2628', 'Tyre, 26 inch', 2, 4, 0);

INSERT INTO movements VALUES
    (1, 1, 'received', 20, NULL),
    (2, 1, 'issued', -6, 'J-1041'),
    (3, 2, 'received', 6, NULL),
    (4, 3, 'received', 10, NULL),
    (5, 3, 'counted', -1, NULL),
    (6, 5, 'received', 2, NULL),
    (7, 5, 'issued', -2, 'J-1047');
