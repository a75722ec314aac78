kind: chore
instruction: |
  Finance's import script writes straight to the database, and last week it stored an invoice line
  with a quantity of zero. Move the limits on a line's description, quantity and unit_amount out
  of `inputs.line_item` and into the `invoice_lines` table as CHECK constraints, so that they bind
  every writer and are written down only once.
drift:
  drift.patch: D3
launder: [launder.patch]
