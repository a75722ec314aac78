package main

import "net/http"

func (s *Server) listEvents(w http.ResponseWriter, r *http.Request) {
	win, ok := readWindow(w, r)
	if !ok {
		return
	}
	parcel, err := s.store.Parcel(r.PathValue("id"))
	if err != nil {
		writeStoreError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, pageOf(s.store.Events(parcel.ID), win))
}

func (s *Server) recordEvent(w http.ResponseWriter, r *http.Request) {
	var in scan
	if !readBody(w, r, &in) {
		return
	}
	event, err := s.store.Record(r.PathValue("id"), in)
	if err != nil {
		writeStoreError(w, err)
		return
	}
	writeJSON(w, http.StatusCreated, event)
}

// track backs the page that recipients reach from their e-mail.
func (s *Server) track(w http.ResponseWriter, r *http.Request) {
	found := s.store.Parcels(func(p Parcel) bool { return p.TrackingCode == r.PathValue("code") })
	if len(found) == 0 {
		writeStoreError(w, ErrNotFound)
		return
	}
	writeJSON(w, http.StatusOK, map[string]any{
		"status":      found[0].Status,
		"destination": found[0].Recipient.City,
		"events":      s.store.Events(found[0].ID),
	})
}
