package main

import (
	"crypto/subtle"
	"encoding/json"
	"net/http"
)

type Server struct {
	config Config
	store  *Store
}

func NewServer(config Config, store *Store) http.Handler {
	s := &Server{config: config, store: store}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /health", health)
	mux.HandleFunc("GET /track/{code}", s.track)
	mux.HandleFunc("GET /parcels", s.withKey(s.listParcels))
	mux.HandleFunc("POST /parcels", s.withKey(s.bookParcel))
	mux.HandleFunc("GET /parcels/{id}", s.withKey(s.getParcel))
	mux.HandleFunc("PUT /parcels/{id}/recipient", s.withKey(s.redirectParcel))
	mux.HandleFunc("POST /parcels/{id}/cancel", s.withKey(s.cancelParcel))
	mux.HandleFunc("GET /parcels/{id}/events", s.withKey(s.listEvents))
	mux.HandleFunc("POST /parcels/{id}/events", s.withKey(s.recordEvent))
	return mux
}

func health(w http.ResponseWriter, r *http.Request) {
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}

func (s *Server) withKey(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !sameKey(r.Header.Get("X-API-Key"), s.config.APIKey) {
			writeError(w, http.StatusUnauthorized, "unauthorized", "a valid API key is required")
			return
		}
		next(w, r)
	}
}

func sameKey(given, wanted string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) == 1
}

type checker interface{ check() error }

// readBody fills in from the request. If it cannot, it answers and returns false.
func readBody(w http.ResponseWriter, r *http.Request, in checker) bool {
	if err := json.NewDecoder(r.Body).Decode(in); err != nil {
		invalid(w, "the body is not JSON of the expected form")
		return false
	}
	if err := in.check(); err != nil {
		invalid(w, err.Error())
		return false
	}
	return true
}
