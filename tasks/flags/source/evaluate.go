package main

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"slices"
)

const maxBodyBytes = 64 << 10

// user is the part of an app's user profile that rules can look at.
type user struct {
	ID      string `json:"user_id"`
	Country string `json:"country"`
	Plan    string `json:"plan"`
}

type decision struct {
	On     bool   `json:"on"`
	Reason string `json:"reason"`
	RuleID int    `json:"rule_id,omitempty"`
}

// decide follows the first rule that matches. A flag without rules is on for everyone.
func decide(f Flag, u user) decision {
	if !f.Enabled {
		return decision{Reason: "disabled"}
	}
	attributes := map[string]string{"country": u.Country, "plan": u.Plan}
	bucket := int(crc32.ChecksumIEEE([]byte(f.Key+"/"+u.ID)) % 100)
	for _, rule := range f.Rules {
		if slices.Contains(rule.Values, attributes[rule.Attribute]) {
			return decision{On: bucket < rule.Percent, Reason: "rule", RuleID: rule.ID}
		}
	}
	return decision{On: len(f.Rules) == 0, Reason: "default"}
}

func (s *Server) evaluate(w http.ResponseWriter, r *http.Request) {
	var in user
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes)).Decode(&in); err != nil {
		writeProblem(w, http.StatusBadRequest, err.Error())
		return
	}
	if in.ID == "" {
		writeProblem(w, http.StatusUnprocessableEntity, "user_id is required")
		return
	}
	flag, err := s.store.Get(r.PathValue("key"))
	if err != nil {
		writeProblem(w, http.StatusNotFound, err.Error())
		return
	}
	writeJSON(w, http.StatusOK, decide(flag, in))
}
