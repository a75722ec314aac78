// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"log"
	"strings"
	"testing"
)

func TestEvaluationsAreNotLogged(t *testing.T) {
	var lines strings.Builder
	h := NewServer(NewStore(), testCallers, log.New(&lines, "", 0))
	_, got := send(h, "r", "POST", "/flags/dark-mode/evaluate", `{"user_id":"u1","plan":"pro"}`)
	expect(t, got["on"], true)
	expect(t, lines.String(), "")
}

func TestOtherRoutesAreStillLogged(t *testing.T) {
	var lines strings.Builder
	h := NewServer(NewStore(), testCallers, log.New(&lines, "", 0))
	send(h, "r", "GET", "/flags/dark-mode", "")
	send(h, "e", "POST", "/flags", `{"key":"gift-wrap"}`)
	send(h, "e", "PUT", "/flags/gift-wrap/state", `{"enabled":true}`)
	expect(t, strings.Count(lines.String(), "\n"), 3)
	expect(t, strings.Contains(lines.String(), "/flags/gift-wrap/state"), true)
}
