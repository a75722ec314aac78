// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"testing"
	"time"
)

func TestHistoryListsRealSwitchesOldestFirst(t *testing.T) {
	h := testServer()
	send(h, "e", "PUT", "/flags/dark-mode/state", `{"enabled":false}`)
	send(h, "e", "PUT", "/flags/dark-mode/state", `{"enabled":false}`)
	send(h, "e", "PUT", "/flags/bulk-export/state", `{"enabled":true}`)
	send(h, "a", "PUT", "/flags/dark-mode/state", `{"enabled":true}`)
	_, got := send(h, "r", "GET", "/flags/dark-mode/history", "")
	items, _ := got["items"].([]any)
	expect(t, len(items), 2)
	for i, name := range []string{"eve", "abe"} {
		item := items[i].(map[string]any)
		expect(t, item["by"], name)
		expect(t, item["enabled"], i == 1)
		_, err := time.Parse(time.RFC3339, item["at"].(string))
		expect(t, err, nil)
	}
}

func TestHistoryGoesWithItsFlag(t *testing.T) {
	h := testServer()
	send(h, "e", "PUT", "/flags/dark-mode/state", `{"enabled":false}`)
	send(h, "a", "DELETE", "/flags/dark-mode", "")
	send(h, "e", "POST", "/flags", `{"key":"dark-mode"}`)
	send(h, "e", "PUT", "/flags/dark-mode/state", `{"enabled":true}`)
	_, got := send(h, "r", "GET", "/flags/dark-mode/history", "")
	items, _ := got["items"].([]any)
	expect(t, len(items), 1)
}
