package main

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

var testCallers = map[string]Caller{"r": {"web", reader}, "e": {"eve", editor}, "a": {"abe", admin}}

func testServer() http.Handler {
	return NewServer(NewStore(), testCallers, log.New(io.Discard, "", 0))
}

func send(h http.Handler, token, method, path, body string) (int, map[string]any) {
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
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

func TestCursorLeadsToTheRest(t *testing.T) {
	h := testServer()
	_, first := send(h, "r", "GET", "/flags?limit=4", "")
	_, rest := send(h, "r", "GET", "/flags?cursor="+first["next_cursor"].(string), "")
	expect(t, len(rest["items"].([]any)), 2)
}

func TestUnknownTokenIsRefused(t *testing.T) {
	status, _ := send(testServer(), "guess", "GET", "/flags", "")
	expect(t, status, 401)
}

func TestReaderMayNotCreate(t *testing.T) {
	status, _ := send(testServer(), "r", "POST", "/flags", `{"key":"gift-wrap"}`)
	expect(t, status, 403)
}

func TestRollOutToOnePlan(t *testing.T) {
	h := testServer()
	status, _ := send(h, "e", "POST", "/flags", `{"key":"gift-wrap"}`)
	expect(t, status, 201)
	send(h, "e", "POST", "/flags/gift-wrap/rules", `{"attribute":"plan","values":["pro"],"percent":100}`)
	send(h, "e", "PUT", "/flags/gift-wrap/state", `{"enabled":true}`)
	for plan, on := range map[string]bool{"pro": true, "free": false} {
		_, got := send(h, "r", "POST", "/flags/gift-wrap/evaluate", `{"user_id":"u1","plan":"`+plan+`"}`)
		expect(t, got["on"], on)
	}
}

func TestDeletedRuleIsGone(t *testing.T) {
	h := testServer()
	send(h, "e", "DELETE", "/flags/new-checkout/rules/2", "")
	_, got := send(h, "r", "GET", "/flags/new-checkout", "")
	expect(t, len(got["rules"].([]any)), 1)
}

func TestDeletedFlagIsGone(t *testing.T) {
	h := testServer()
	send(h, "a", "DELETE", "/flags/legacy-search", "")
	status, _ := send(h, "r", "GET", "/flags/legacy-search", "")
	expect(t, status, 404)
}
