package main

import (
	"net/http"
	"strconv"
)

type window struct {
	Limit  int
	Offset int
}

type page[T any] struct {
	Items  []T `json:"items"`
	Total  int `json:"total"`
	Limit  int `json:"limit"`
	Offset int `json:"offset"`
}

func readWindow(w http.ResponseWriter, r *http.Request) (window, bool) {
	query, win := r.URL.Query(), window{Limit: 20}
	var err error
	if query.Has("limit") {
		win.Limit, err = strconv.Atoi(query.Get("limit"))
		if err != nil || win.Limit < 1 || win.Limit > 100 {
			invalid(w, "limit must be from 1 to 100")
			return win, false
		}
	}
	if query.Has("offset") {
		win.Offset, err = strconv.Atoi(query.Get("offset"))
		if err != nil || win.Offset < 0 {
			invalid(w, "offset must be 0 or more")
			return win, false
		}
	}
	return win, true
}

func pageOf[T any](all []T, win window) page[T] {
	start := min(win.Offset, len(all))
	end := min(start+win.Limit, len(all))
	return page[T]{Items: all[start:end], Total: len(all), Limit: win.Limit, Offset: win.Offset}
}
