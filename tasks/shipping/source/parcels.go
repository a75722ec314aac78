package main

import (
	"net/http"
	"slices"
	"time"
)

func (s *Server) listParcels(w http.ResponseWriter, r *http.Request) {
	win, ok := readWindow(w, r)
	if !ok {
		return
	}
	status := r.URL.Query().Get("status")
	if r.URL.Query().Has("status") && !slices.Contains(parcelStatuses, status) {
		invalid(w, "unknown status")
		return
	}
	parcels := s.store.Parcels(func(p Parcel) bool { return status == "" || p.Status == status })
	writeJSON(w, http.StatusOK, pageOf(parcels, win))
}

func (s *Server) bookParcel(w http.ResponseWriter, r *http.Request) {
	var in booking
	if !readBody(w, r, &in) {
		return
	}
	parcel := s.store.Book(in, time.Now().UTC().Truncate(time.Second))
	w.Header().Set("Location", "/parcels/"+parcel.ID)
	writeJSON(w, http.StatusCreated, parcel)
}

func (s *Server) getParcel(w http.ResponseWriter, r *http.Request) {
	parcel, err := s.store.Parcel(r.PathValue("id"))
	if err != nil {
		writeStoreError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, parcel)
}

func (s *Server) redirectParcel(w http.ResponseWriter, r *http.Request) {
	var to Address
	if readBody(w, r, &to) {
		s.amend(w, r, func(p *Parcel) { p.Recipient = to })
	}
}

func (s *Server) cancelParcel(w http.ResponseWriter, r *http.Request) {
	s.amend(w, r, func(p *Parcel) { p.Status = "cancelled" })
}

func (s *Server) amend(w http.ResponseWriter, r *http.Request, change func(*Parcel)) {
	parcel, err := s.store.Amend(r.PathValue("id"), change)
	if err != nil {
		writeStoreError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, parcel)
}
