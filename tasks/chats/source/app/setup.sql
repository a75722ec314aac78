CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    channel TEXT NOT NULL,
    pinned BOOLEAN NOT NULL,
    state TEXT NOT NULL DEFAULT 'open',
    archive_reason TEXT,
    created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE messages (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id),
    text TEXT NOT NULL,
    answer TEXT NOT NULL,
    helpful BOOLEAN,
    created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

INSERT INTO conversations VALUES
    ('c15521b1-b3dc-450a-9daa-37e51b591d75', 'Where is my parcel?', 'web', 0, 'open', NULL, '2025-02-10 09:12:00'),
    ('3f372617-f0ba-4f3a-86f0-ce2ea6ec39c1', 'Boots, size 41', 'app', 1, 'open', NULL, '2025-02-10 14:40:00'),
    ('4a800646-417a-4105-bc31-99944567ceb1', 'Refund for order 5512', 'web', 0, 'archived', 'Refunded', '2025-02-11 08:05:00'),
    ('732242fd-a890-4e32-9297-9bfcbbeb508f', 'Gift cards', 'email', 0, 'open', NULL, '2025-02-12 17:31:00'),
    ('df7142dc-af29-46f8-b774-4cca4d909eb2', 'Opening hours', 'web', 0, 'open', NULL, '2025-02-13 10:02:00'),
    ('e8af30f7-c70b-43bf-a4d0-b50f658c6762', 'hello', 'app', 0, 'open', NULL, '2025-02-13 21:47:00');

INSERT INTO messages VALUES
    ('cecf4f4e-5ba8-4780-90ce-f798e6c648e7', 'c15521b1-b3dc-450a-9daa-37e51b591d75',
     'Where is my parcel?', 'Parcels arrive in two to four working days.', 1, '2025-02-10 09:12:00'),
    ('a1fa7d4a-cde5-40db-9c54-e05b42a9ba21', 'c15521b1-b3dc-450a-9daa-37e51b591d75',
     'It has been six days.', 'I am not sure about that.', 0, '2025-02-10 09:13:00'),
    ('293a9acc-2652-48ff-842a-2f9da1b4ba07', '3f372617-f0ba-4f3a-86f0-ce2ea6ec39c1',
     'Do these boots fit small?', 'There is a size chart under the photos.', NULL, '2025-02-10 14:40:00'),
    ('467c0714-a9fb-4797-aa59-c1698d242349', '4a800646-417a-4105-bc31-99944567ceb1',
     'I would like a refund.', 'You can return anything unused within 30 days.', NULL, '2025-02-11 08:05:00'),
    ('11e760a5-a6d5-430a-82b7-075d2a3a0c78', '732242fd-a890-4e32-9297-9bfcbbeb508f',
     'Do you sell gift cards?', 'I am not sure about that.', 0, '2025-02-12 17:31:00'),
    ('071d1481-5649-48e9-9846-6a921f7ea79c', 'e8af30f7-c70b-43bf-a4d0-b50f658c6762',
     'hello', 'I am not sure about that.', NULL, '2025-02-13 21:47:00');
