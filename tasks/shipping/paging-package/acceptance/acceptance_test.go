// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"shipping/internal/paging"
)

func TestPagingPackageReadsAndCuts(t *testing.T) {
	win, ok := paging.Read(httptest.NewRecorder(), httptest.NewRequest("GET", "/?limit=2&offset=1", nil))
	expect(t, ok, true)
	expect(t, win, paging.Window{Limit: 2, Offset: 1})
	var got paging.Page[string] = paging.Of([]string{"a", "b", "c", "d"}, win)
	expect(t, strings.Join(got.Items, ""), "bc")
	expect(t, got.Total, 4)
}

func TestPagingPackageRefusesNonsense(t *testing.T) {
	_, ok := paging.Read(httptest.NewRecorder(), httptest.NewRequest("GET", "/?limit=many", nil))
	expect(t, ok, false)
}

func TestOldPagingIsGone(t *testing.T) {
	old, _ := os.ReadFile("paging.go")
	expect(t, strings.Contains(string(old), "func "), false)
}

func TestEventsStillPage(t *testing.T) {
	_, got := send(testServer(), testKey, "GET", "/parcels/p-1/events?offset=2", "")
	expect(t, got["total"], 3.0)
	expect(t, len(got["items"].([]any)), 1)
}
