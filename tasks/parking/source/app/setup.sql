CREATE TABLE car_parks (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    spaces INTEGER NOT NULL,
    hourly_rate DECIMAL(10, 2) NOT NULL,
    free_minutes INTEGER NOT NULL
);

CREATE TABLE stays (
    id INTEGER PRIMARY KEY,
    car_park_id INTEGER NOT NULL REFERENCES car_parks (id),
    plate TEXT NOT NULL,
    entered_at DATETIME NOT NULL,
    left_at DATETIME,
    seconds INTEGER,
    fee DECIMAL(10, 2)
);

INSERT INTO car_parks VALUES
    (1, 'Harbour Street', 240, 2.40, 15),
    (2, 'Station North', 610, 1.75, 20),
    (3, 'Old Brewery', 85, 3.10, 0);

INSERT INTO stays VALUES
    (1, 1, 'KD21 XLM', '2025-03-03 08:05:00+00:00', '2025-03-03 10:35:00+00:00', 9000, 7.20),
    (2, 1, 'RV68 PTO', '2025-03-03 09:10:00+00:00', '2025-03-03 09:20:00+00:00', 600, 0),
    (3, 2, 'BN17 WEC', '2025-03-03 06:45:00+00:00', '2025-03-03 18:15:00+00:00', 41400, 14),
    (4, 1, 'LS70 HJA', '2025-03-04 07:30:00+00:00', NULL, NULL, NULL),
    (5, 2, 'YT19 GOF', '2025-03-04 08:00:00+00:00', NULL, NULL, NULL),
    (6, 2, 'MA22 UDB', '2025-03-04 08:40:00+00:00', NULL, NULL, NULL);
