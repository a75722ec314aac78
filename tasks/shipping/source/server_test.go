package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const (
	testKey  = "test-key"
	inDelft  = `{"name":"Ada Smit","street":"Markt 1","city":"Delft","postcode":"2611 GP","country":"NL"}`
	bothEnds = `"sender":` + inDelft + `,"recipient":` + inDelft
)

func testServer() http.Handler {
	return NewServer(Config{APIKey: testKey}, NewStore())
}

func send(h http.Handler, key, method, path, body string) (int, map[string]any) {
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	r.Header.Set("X-API-Key", key)
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	var answer map[string]any
	json.Unmarshal(w.Body.Bytes(), &answer)
	return w.Code, answer
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestListParcelsPages(t *testing.T) {
	_, got := send(testServer(), testKey, "GET", "/parcels?status=booked&limit=3", "")
	expect(t, got["total"], 4.0)
	expect(t, len(got["items"].([]any)), 3)
}

func TestWrongKeyIsRefused(t *testing.T) {
	status, _ := send(testServer(), "guess", "GET", "/parcels", "")
	expect(t, status, 401)
}

func TestBookingIsPriced(t *testing.T) {
	body := `{"service":"express","weight_grams":1500,"declared_value_cents":4000,` + bothEnds + `}`
	status, got := send(testServer(), testKey, "POST", "/parcels", body)
	expect(t, status, 201)
	expect(t, got["price_cents"], 1190.0)
}

func TestOverweightParcelIsRefused(t *testing.T) {
	body := `{"service":"express","weight_grams":45000,"declared_value_cents":0,` + bothEnds + `}`
	status, _ := send(testServer(), testKey, "POST", "/parcels", body)
	expect(t, status, 400)
}

func TestRedirectThenCancel(t *testing.T) {
	h := testServer()
	send(h, testKey, "PUT", "/parcels/p-4/recipient", inDelft)
	_, got := send(h, testKey, "POST", "/parcels/p-4/cancel", "")
	expect(t, got["status"], "cancelled")
	expect(t, got["recipient"].(map[string]any)["city"], "Delft")
}

func TestScanMovesTheParcel(t *testing.T) {
	h := testServer()
	body := `{"status":"in_transit","location":"Osnabrück hub","occurred_at":"2025-03-04T06:30:00Z"}`
	status, _ := send(h, testKey, "POST", "/parcels/p-2/events", body)
	expect(t, status, 201)
	_, got := send(h, testKey, "GET", "/parcels/p-2", "")
	expect(t, got["status"], "in_transit")
}

func TestTrackingShowsEveryScan(t *testing.T) {
	_, got := send(testServer(), "", "GET", "/track/TRK007919", "")
	expect(t, got["status"], "delivered")
	expect(t, len(got["events"].([]any)), 3)
}
