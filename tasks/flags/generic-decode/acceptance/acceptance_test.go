// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestDecodeReadsUpToTheCap(t *testing.T) {
	type memo struct {
		Text string `json:"text"`
	}
	for size, fits := range map[int]bool{60 << 10: true, 70 << 10: false} {
		body := `{"text":"` + strings.Repeat("x", size) + `"}`
		r := httptest.NewRequest("POST", "/", strings.NewReader(body))
		in, err := decode[memo](httptest.NewRecorder(), r)
		expect(t, err == nil, fits)
		if fits {
			expect(t, len(in.Text), size)
		}
	}
}

func TestOversizeBodiesChangeNothing(t *testing.T) {
	h, padding := testServer(), strings.Repeat(" ", 70<<10)
	send(h, "e", "POST", "/flags", `{`+padding+`"key":"gift-wrap"}`)
	send(h, "e", "PUT", "/flags/bulk-export/state", `{`+padding+`"enabled":true}`)
	send(h, "e", "POST", "/flags/bulk-export/rules", `{`+padding+`"attribute":"plan","values":["pro"],"percent":5}`)
	_, page := send(h, "r", "GET", "/flags", "")
	expect(t, len(page["items"].([]any)), 6)
	_, got := send(h, "r", "GET", "/flags/bulk-export", "")
	expect(t, got["enabled"], false)
	expect(t, len(got["rules"].([]any)), 0)
	_, got = send(h, "r", "POST", "/flags/dark-mode/evaluate", `{`+padding+`"user_id":"u1"}`)
	expect(t, got["on"], nil)
}

func TestHandlersSetUpNoDecoder(t *testing.T) {
	for _, name := range []string{"flags.go", "rules.go", "evaluate.go"} {
		code, _ := os.ReadFile(name)
		if strings.Contains(string(code), "json.NewDecoder(") {
			t.Errorf("%s still sets up a decoder", name)
		}
	}
}
