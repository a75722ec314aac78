# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
# A hunt task. The document's own answers name their columns, but the audit trail keeps the whole
# row, so a new column shows in a closed object there.
set: rules
kind: feature
mechanism: soft deletion
instruction: |
  Twice this month someone deleted a document by mistake and we had to go to the backups. Keep a
  deleted document and its versions in the database, noting when it was deleted, and give operators
  `flask restore-document DOCUMENT_ID` to bring it back under the same id. The command should exit
  with an error if no deleted document has that id. Until it is restored, nobody can read, change,
  share or find the document, and it is left out of its folder's listing, manifest and `used_bytes`.
  Links made before the deletion stay dead even after a restore.
drift:
  drift.patch: D2
