INSERT INTO customers VALUES
  (1, 'Alder Bakery', 'EUR', 'A'),
  (2, 'Birch Cycles', 'GBP', 'C'),
  (3, 'Cedar Studio', 'USD', NULL);
INSERT INTO products VALUES
  ('HOSTING', 'Hosting, monthly', 2500),
  ('SUPPORT', 'Support hour', 9000);
INSERT INTO invoices VALUES
  (1, 1, 'EUR', 'paid', '2025-01-31', 'January', NULL),
  (2, 2, 'GBP', 'open', '2025-02-28', NULL, 'Promised to pay twice'),
  (3, 1, 'EUR', 'open', '2025-03-31', 'PO 7781', NULL),
  (4, 2, 'GBP', 'draft', '2025-04-30', NULL, NULL),
  (5, 1, 'EUR', 'draft', '2025-05-31', NULL, NULL);
INSERT INTO invoice_lines VALUES
  (1, 1, 'Hosting', 1, 2500, 1),
  (2, 2, 'Support', 4, 9000, 1),
  (3, 2, 'Postage', 1, 450, 0),
  (4, 3, 'Data centre lease', 36, 4000000, 1),
  (5, 4, 'Support', 2, 9000, 1),
  (6, 5, 'Domain fee', 1, 1200, 0);
INSERT INTO payments VALUES (1, 1, 3000, 'card'), (2, 2, 10000, 'transfer'), (3, 2, 5000, 'card');
