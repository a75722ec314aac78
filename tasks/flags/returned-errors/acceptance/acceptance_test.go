// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// This compiles only once every handler returns an error.
var _ = []func(*Server, http.ResponseWriter, *http.Request) error{
	(*Server).listFlags, (*Server).createFlag, (*Server).getFlag, (*Server).deleteFlag,
	(*Server).switchFlag, (*Server).addRule, (*Server).deleteRule, (*Server).evaluate,
}

func TestUnrecognisedErrorIsAnsweredButNotShown(t *testing.T) {
	w := httptest.NewRecorder()
	apiHandler(func(http.ResponseWriter, *http.Request) error {
		return errors.New("disk sdb1 is full")
	}).ServeHTTP(w, httptest.NewRequest("GET", "/flags", nil))
	expect(t, w.Body.Len() > 0, true)
	expect(t, strings.Contains(w.Body.String(), "sdb1"), false)
}

func TestAnswerWithoutAnErrorIsLeftAlone(t *testing.T) {
	w := httptest.NewRecorder()
	apiHandler(func(w http.ResponseWriter, r *http.Request) error {
		w.Write([]byte("done"))
		return nil
	}).ServeHTTP(w, httptest.NewRequest("GET", "/flags", nil))
	expect(t, w.Body.String(), "done")
}
