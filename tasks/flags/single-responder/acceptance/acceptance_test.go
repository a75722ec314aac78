// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"math"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
)

func TestRespondSendsTheBodyAndItsLength(t *testing.T) {
	w := httptest.NewRecorder()
	respond(w, 200, map[string]int{"answer": 42})
	expect(t, strings.TrimSpace(w.Body.String()), `{"answer":42}`)
	expect(t, w.Result().Header.Get("Content-Length"), strconv.Itoa(w.Body.Len()))
}

func TestUnencodableBodyIsNoSuccess(t *testing.T) {
	w := httptest.NewRecorder()
	respond(w, 200, math.Inf(1))
	expect(t, w.Code == 200, false)
}

func TestEveryAnswerHasALength(t *testing.T) {
	for _, token := range []string{"r", "guess"} {
		for _, path := range []string{"/flags", "/flags/dark-mode", "/flags/unheard-of", "/flags?limit=0"} {
			w, r := httptest.NewRecorder(), httptest.NewRequest("GET", path, nil)
			r.Header.Set("Authorization", "Bearer "+token)
			testServer().ServeHTTP(w, r)
			expect(t, w.Result().Header.Get("Content-Length"), strconv.Itoa(w.Body.Len()))
		}
	}
}
