package main

import (
	"log"
	"net/http"
)

type Server struct {
	store   *Store
	callers map[string]Caller
	log     *log.Logger
}

func NewServer(store *Store, callers map[string]Caller, logger *log.Logger) http.Handler {
	s := &Server{store: store, callers: callers, log: logger}

	api := http.NewServeMux()
	api.HandleFunc("GET /flags", s.listFlags)
	api.HandleFunc("POST /flags", needs(editor, s.createFlag))
	api.HandleFunc("GET /flags/{key}", s.getFlag)
	api.HandleFunc("DELETE /flags/{key}", needs(admin, s.deleteFlag))
	api.HandleFunc("PUT /flags/{key}/state", needs(editor, s.switchFlag))
	api.HandleFunc("POST /flags/{key}/rules", needs(editor, s.addRule))
	api.HandleFunc("DELETE /flags/{key}/rules/{id}", needs(editor, s.deleteRule))
	api.HandleFunc("POST /flags/{key}/evaluate", s.evaluate)

	root := http.NewServeMux()
	root.HandleFunc("GET /health", health) // polled every second, so not logged
	root.Handle("/", s.middleware(api))
	return root
}

func health(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusNoContent)
}
