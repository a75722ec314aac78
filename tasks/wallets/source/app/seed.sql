-- The records that a development database starts with.

INSERT INTO customers (name, email, phone, verified, protected, closed_at) VALUES
    ('Inês Carvalho', 'ines@example.com', '+351912000101', true, false, NULL),
    ('Jonas Weber', 'jonas@example.com', '+4915100000102', true, false, NULL),
    ('Amara Nwosu', 'amara@example.org', NULL, false, false, NULL),
    ('Helena Lindqvist', 'helena@example.net', '+46700000104', true, true, NULL),
    ('Pieter Brouwer', 'pieter@example.org', '+31600000105', true, false, NULL),
    ('Test Account', 'qa@example.com', NULL, false, false, '2025-01-20 16:00Z');

INSERT INTO wallets (customer_id, currency, balance, status) VALUES
    (1, 'EUR', 222500, 'active'),
    (2, 'EUR', 1867500, 'active'),
    (3, 'EUR', 4000, 'active'),
    (4, 'EUR', 731900, 'active'),
    (5, 'EUR', 0, 'active'),
    (6, 'GBP', 0, 'closed'),
    (1, 'GBP', 15000, 'frozen'),
    (2, 'CHF', 4900000, 'active'),
    (3, 'GBP', 0, 'active'),
    (1, 'CHF', 0, 'active');

INSERT INTO transfers (from_wallet_id, to_wallet_id, amount, reference, created_at) VALUES
    (1, 2, 7500, 'Concert tickets', '2025-02-04 18:30Z');

INSERT INTO payouts (wallet_id, amount, account_holder, iban, status, note, created_at, settled_at)
VALUES
    (5, 36000, 'Pieter Brouwer', 'NL91ABNA0417164300', 'paid', NULL,
     '2025-02-10 09:00Z', '2025-02-11 06:00Z'),
    (1, 5000, 'Inês Carvalho', 'PT50000201231234567890154', 'failed', 'Account closed',
     '2025-02-12 10:00Z', '2025-02-13 06:00Z'),
    (1, 20000, 'Inês Carvalho', 'PT50003506510000012345678', 'pending', NULL,
     '2025-03-03 11:00Z', NULL),
    (2, 140000, 'Jonas Weber', 'DE89370400440532013000', 'pending', NULL,
     '2025-03-03 12:00Z', NULL),
    (4, 68100, 'Helena Lindqvist', 'SE4550000000058398257466', 'pending', NULL,
     '2025-03-04 08:00Z', NULL);

INSERT INTO entries (wallet_id, kind, amount, balance_after, reference, payout_id, created_at) VALUES
    (1, 'top_up', 250000, 250000, 'Bank top-up', NULL, '2025-01-06 09:00Z'),
    (2, 'top_up', 2000000, 2000000, 'Opening balance', NULL, '2025-01-07 09:00Z'),
    (3, 'top_up', 4000, 4000, 'Card top-up', NULL, '2025-01-08 09:00Z'),
    (4, 'top_up', 800000, 800000, 'Bank top-up', NULL, '2025-01-09 09:00Z'),
    (5, 'top_up', 36000, 36000, 'Card top-up', NULL, '2025-01-10 09:00Z'),
    (7, 'top_up', 15000, 15000, 'Card top-up', NULL, '2025-01-11 09:00Z'),
    (8, 'top_up', 4900000, 4900000, 'Opening balance', NULL, '2025-01-12 09:00Z'),
    (1, 'transfer_out', -7500, 242500, 'Concert tickets', NULL, '2025-02-04 18:30Z'),
    (2, 'transfer_in', 7500, 2007500, 'Concert tickets', NULL, '2025-02-04 18:30Z'),
    (5, 'payout', -36000, 0, 'Payout 1', 1, '2025-02-10 09:00Z'),
    (1, 'payout', -5000, 237500, 'Payout 2', 2, '2025-02-12 10:00Z'),
    (1, 'payout_returned', 5000, 242500, 'Payout 2', 2, '2025-02-13 06:00Z'),
    (1, 'payout', -20000, 222500, 'Payout 3', 3, '2025-03-03 11:00Z'),
    (2, 'payout', -140000, 1867500, 'Payout 4', 4, '2025-03-03 12:00Z'),
    (4, 'payout', -68100, 731900, 'Payout 5', 5, '2025-03-04 08:00Z');
