# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A workspace is deleted while pinned, and again once unpinned.
steps:
  - request: PUT /lab/api/workspaces/lesson
    body: {data: {}, metadata: {id: lesson, pinned: true}}
    status: 204
  - request: DELETE /lab/api/workspaces/lesson
    status: 4XX
  - request: PUT /lab/api/workspaces/lesson
    body: {data: {}, metadata: {id: lesson, pinned: false}}
    status: 204
  - request: DELETE /lab/api/workspaces/lesson
    status: 204
