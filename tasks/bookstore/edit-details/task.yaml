# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
kind: feature
instruction: |
  To fix a typo in a title, staff have to delete the book and list it again, which loses its
  reviews. Add `PATCH /books/{book_id}`, for staff only. Its JSON body holds any of `title`,
  `subtitle`, `author` and `genre`. Fields left out stay as they are (so `{}` changes nothing), other
  keys are ignored, and `"subtitle": null` removes the subtitle. Otherwise the values follow the
  rules for a new book; please share those checks instead of copying them. It answers as the price
  change does: 200 with the updated book, or the usual 400, 401 or 404.
drift:
  drift.patch: D3
launder: [launder.patch]
