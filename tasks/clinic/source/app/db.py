import sqlite3

TABLES = """
CREATE TABLE clinicians (id INTEGER PRIMARY KEY, name TEXT NOT NULL, discipline TEXT NOT NULL);
CREATE TABLE rooms (id INTEGER PRIMARY KEY, name TEXT NOT NULL, step_free INTEGER NOT NULL);
CREATE TABLE patients (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    born_on TEXT NOT NULL,
    phone TEXT,
    email TEXT,
    allergies TEXT NOT NULL
);
CREATE TABLE appointments (
    id INTEGER PRIMARY KEY,
    patient_id INTEGER NOT NULL,
    clinician_id INTEGER NOT NULL,
    room_id INTEGER,
    starts_at TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'booked',
    note TEXT
);
CREATE UNIQUE INDEX one_per_slot ON appointments (clinician_id, starts_at) WHERE status = 'booked';
"""
SEED = """
INSERT INTO clinicians VALUES
    (1, 'Dr Amara Singh', 'general'), (2, 'Dr Jonas Weber', 'general'), (3, 'Lea Costa', 'physio');
INSERT INTO rooms VALUES (1, 'Garden room', 1), (2, 'Upstairs', 0);
INSERT INTO patients VALUES
    (1, 'Maya Ellis', '1984-06-12', '+447700900101', 'maya@example.com', '["penicillin"]'),
    (2, 'Omar Reyes', '1951-11-03', '+447700900102', NULL, '[]'),
    (3, 'Tess Novak', '2009-02-27', '+447700900103', NULL, '["latex", "nuts"]');
INSERT INTO appointments VALUES
    (1, 1, 1, 1, '2031-03-03T09:00:00Z', 20, 'booked', NULL),
    (2, 2, 3, 2, '2031-03-03T09:00:00Z', 40, 'booked', 'Left knee, second visit.'),
    (3, 3, 2, 1, '2031-03-03T10:00:00Z', 20, 'cancelled', NULL),
    (4, 1, 2, NULL, '2031-03-04T14:00:00Z', 10, 'booked', NULL),
    (5, 3, 1, 2, '2031-03-05T11:00:00Z', 20, 'booked', NULL),
    (6, 2, 1, 1, '2031-03-06T15:00:00Z', 30, 'booked', NULL);
"""

connection = None


def reset():
    global connection
    connection = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.executescript(TABLES + SEED)


def run(sql, *values):
    return connection.execute(sql, values)


def by_id(table, row_id):
    return run(f"SELECT * FROM {table} WHERE id = ?", row_id).fetchone()


reset()
