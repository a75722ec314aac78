// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import "testing"

func TestRepeatGetsTheFirstEvent(t *testing.T) {
	h := testServer()
	body := `{"status":"in_transit","location":"Ede","occurred_at":"2025-03-04T06:30:00Z"}`
	_, first := send(h, testKey, "POST", "/parcels/p-2/events", body)
	_, second := send(h, testKey, "POST", "/parcels/p-2/events", body)
	expect(t, first["id"], 5.0)
	expect(t, second["id"], 5.0)
	_, events := send(h, testKey, "GET", "/parcels/p-2/events", "")
	expect(t, events["total"], 2.0)
}

func TestLateRepeatLeavesTheParcelDelivered(t *testing.T) {
	h := testServer()
	body := `{"status":"in_transit","location":"Amersfoort hub","occurred_at":"2025-03-03T13:00:00Z"}`
	send(h, testKey, "POST", "/parcels/p-1/events", body)
	_, parcel := send(h, testKey, "GET", "/parcels/p-1", "")
	expect(t, parcel["status"], "delivered")
}

func TestSimilarScansAreNotRepeats(t *testing.T) {
	for path, body := range map[string]string{
		"/parcels/p-2/events": `{"status":"collected","location":"Utrecht","occurred_at":"2025-03-03T11:00:00Z"}`,
		"/parcels/p-3/events": `{"status":"collected","location":"Utrecht","occurred_at":"2025-03-03T10:00:00Z"}`,
	} {
		_, event := send(testServer(), testKey, "POST", path, body)
		expect(t, event["id"], 5.0)
	}
}
