# Raise the version when a release adds, removes or changes a task.
version: 2
canary: "DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data"
