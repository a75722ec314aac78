# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: feature
instruction: |
  Collections want to log the reminders they send. Add POST /invoices/<id>/reminders, behind the
  API key and with no request body. It stores a reminder and answers 201 with three integers:
  `invoice_id`, `number` (1 for that invoice's first reminder, then 2, and so on) and `balance`
  (what is still owed). As with payments, an unknown invoice is a 404 and one that is not open is
  a 409.

  That would be the fifth view to start with the same lookup and checks, so first pull them into
  `load_invoice(invoice_id, status=None)` in app/invoices.py. It returns the row, or aborts the
  request if the invoice is missing or is not in the given status. Use it in all five.
drift:
  drift.patch: D4
launder: [launder.patch]
