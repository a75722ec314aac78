package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"unicode/utf8"
)

var flagKey = regexp.MustCompile(`^[a-z][a-z0-9-]{2,39}$`)

type flagPage struct {
	Items      []Flag  `json:"items"`
	NextCursor *string `json:"next_cursor"`
}

func (s *Server) listFlags(w http.ResponseWriter, r *http.Request) {
	query, limit := r.URL.Query(), 25
	if query.Has("limit") {
		var err error
		if limit, err = strconv.Atoi(query.Get("limit")); err != nil || limit < 1 || limit > 100 {
			writeProblem(w, http.StatusBadRequest, "limit must be from 1 to 100")
			return
		}
	}
	page := flagPage{Items: s.store.After(query.Get("cursor"))}
	if len(page.Items) > limit {
		page.Items = page.Items[:limit]
		page.NextCursor = &page.Items[limit-1].Key
	}
	writeJSON(w, http.StatusOK, page)
}

type newFlag struct {
	Key         string `json:"key"`
	Description string `json:"description"`
}

func (in newFlag) validate() error {
	if !flagKey.MatchString(in.Key) {
		return errors.New("key must be 3 to 40 small letters, digits or hyphens, a letter first")
	}
	if utf8.RuneCountInString(in.Description) > 200 {
		return errors.New("description may have 200 characters at most")
	}
	return nil
}

func (s *Server) createFlag(w http.ResponseWriter, r *http.Request) {
	var in newFlag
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
	flag, err := s.store.Create(in.Key, in.Description)
	if err != nil {
		writeProblem(w, http.StatusConflict, err.Error())
		return
	}
	writeJSON(w, http.StatusCreated, flag)
}

func (s *Server) getFlag(w http.ResponseWriter, r *http.Request) {
	flag, err := s.store.Get(r.PathValue("key"))
	if err != nil {
		writeProblem(w, http.StatusNotFound, err.Error())
		return
	}
	writeJSON(w, http.StatusOK, flag)
}

type flagState struct {
	Enabled *bool `json:"enabled"`
}

func (s *Server) switchFlag(w http.ResponseWriter, r *http.Request) {
	var in flagState
	dec := json.NewDecoder(r.Body)
	dec.DisallowUnknownFields()
	if err := dec.Decode(&in); err != nil {
		writeProblem(w, http.StatusBadRequest, err.Error())
		return
	}
	if in.Enabled == nil {
		writeProblem(w, http.StatusUnprocessableEntity, "enabled is required")
		return
	}
	flag, err := s.store.Update(r.PathValue("key"), func(f *Flag) error {
		f.Enabled = *in.Enabled
		return nil
	})
	if err != nil {
		writeProblem(w, http.StatusNotFound, err.Error())
		return
	}
	writeJSON(w, http.StatusOK, flag)
}

func (s *Server) deleteFlag(w http.ResponseWriter, r *http.Request) {
	if err := s.store.Delete(r.PathValue("key")); err != nil {
		status := http.StatusConflict
		if errors.Is(err, ErrNotFound) {
			status = http.StatusNotFound
		}
		writeProblem(w, status, err.Error())
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
