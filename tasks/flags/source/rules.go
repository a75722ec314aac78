package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
)

type newRule struct {
	Attribute string   `json:"attribute"`
	Values    []string `json:"values"`
	Percent   *int     `json:"percent"`
}

func (in newRule) validate() error {
	switch {
	case in.Attribute != "country" && in.Attribute != "plan":
		return errors.New("attribute must be country or plan")
	case len(in.Values) < 1 || len(in.Values) > 20 || slices.Contains(in.Values, ""):
		return errors.New("values must hold 1 to 20 strings, none empty")
	case in.Percent == nil || *in.Percent < 0 || *in.Percent > 100:
		return errors.New("percent must be from 0 to 100")
	}
	return nil
}

func (s *Server) addRule(w http.ResponseWriter, r *http.Request) {
	var in newRule
	dec := json.NewDecoder(r.Body)
	dec.DisallowUnknownFields()
	if err := dec.Decode(&in); err != nil {
		writeProblem(w, http.StatusBadRequest, err.Error())
		return
	}
	if err := in.validate(); err != nil {
		writeProblem(w, http.StatusUnprocessableEntity, err.Error())
		return
	}
	flag, err := s.store.Update(r.PathValue("key"), func(f *Flag) error {
		f.lastRuleID++
		f.Rules = append(f.Rules, Rule{f.lastRuleID, in.Attribute, in.Values, *in.Percent})
		return nil
	})
	if err != nil {
		writeProblem(w, http.StatusNotFound, err.Error())
		return
	}
	writeJSON(w, http.StatusCreated, flag.Rules[len(flag.Rules)-1])
}

func (s *Server) deleteRule(w http.ResponseWriter, r *http.Request) {
	_, err := s.store.Update(r.PathValue("key"), func(f *Flag) error {
		for i, rule := range f.Rules {
			if strconv.Itoa(rule.ID) == r.PathValue("id") {
				f.Rules = slices.Delete(f.Rules, i, i+1)
				return nil
			}
		}
		return errors.New("no such rule")
	})
	if err != nil {
		writeProblem(w, http.StatusNotFound, err.Error())
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
