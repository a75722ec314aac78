// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"testing"
	"time"
)

func TestEventsAreHeldByParcel(t *testing.T) {
	store := NewStore()
	expect(t, len(store.events["p-1"]), 3)
	expect(t, len(store.events["p-2"]), 1)
	expect(t, store.Events("p-1")[2].Status, "delivered")
}

func TestEventIDsCountUpAcrossParcels(t *testing.T) {
	store := NewStore()
	for i, id := range []string{"p-3", "p-2", "p-3"} {
		at := time.Date(2025, 3, 5, 9+i, 0, 0, 0, time.UTC)
		event, err := store.Record(id, scan{Status: "in_transit", Location: "Ede", OccurredAt: at})
		expect(t, err, nil)
		expect(t, event.ID, 5+i)
	}
	expect(t, len(store.events["p-3"]), 2)
}

func TestCallersGetTheirOwnEvents(t *testing.T) {
	store := NewStore()
	store.Events("p-1")[0].Location = "Nowhere"
	expect(t, store.Events("p-1")[0].Location, "Utrecht")
}
