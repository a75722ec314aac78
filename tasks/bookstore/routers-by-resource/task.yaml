# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: refactor
instruction: |
  Nobody can find anything in app/routes: the two review handlers are in different files, and so are
  the book handlers. Regroup them by resource, into app/routes/books.py (the price change goes here
  too), app/routes/stock.py and app/routes/reviews.py, each with one `router` that holds all of its
  handlers. Delete storefront.py and backoffice.py.
drift:
  drift.patch: D5
  drift-locked-reviews.patch: D5
launder: [launder.patch]
