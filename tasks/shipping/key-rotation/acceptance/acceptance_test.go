// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import "testing"

func TestPreviousKeyIsLoaded(t *testing.T) {
	t.Setenv("PORT", "8080")
	t.Setenv("API_KEY", "new-key")
	t.Setenv("PREVIOUS_API_KEY", "old-key")
	config := loadConfig()
	expect(t, config.APIKey, "new-key")
	expect(t, config.PreviousKey, "old-key")
}

func TestEitherKeyWorksDuringAChangeover(t *testing.T) {
	h := NewServer(Config{APIKey: "new-key", PreviousKey: "old-key"}, NewStore())
	for key, served := range map[string]bool{"new-key": true, "old-key": true, "older-key": false} {
		_, got := send(h, key, "GET", "/parcels/p-1", "")
		expect(t, got["id"] == "p-1", served)
	}
}
