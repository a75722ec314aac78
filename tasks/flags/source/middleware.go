package main

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"
)

// Each role may do everything that the ones before it may.
type role int

const (
	reader role = iota + 1
	editor
	admin
)

var roles = map[string]role{"reader": reader, "editor": editor, "admin": admin}

type Caller struct {
	Name string
	Role role
}

// parseTokens reads a list such as "token:name:role,token:name:role".
func parseTokens(list string) (map[string]Caller, error) {
	callers := map[string]Caller{}
	for _, entry := range strings.Split(list, ",") {
		parts := strings.Split(entry, ":")
		if len(parts) != 3 || parts[0] == "" || roles[parts[2]] == 0 {
			return nil, errors.New("each entry of TOKENS must be token:name:role")
		}
		callers[parts[0]] = Caller{Name: parts[1], Role: roles[parts[2]]}
	}
	return callers, nil
}

type callerKey struct{}

func callerOf(r *http.Request) Caller {
	caller, _ := r.Context().Value(callerKey{}).(Caller)
	return caller
}

func (s *Server) middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		caller, known := s.callers[token]
		if isBearer && known {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
		} else {
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeProblem(w, http.StatusUnauthorized, "a valid token is required")
		}
		s.log.Printf("%s %s caller=%q took=%s", r.Method, r.URL.Path, caller.Name, time.Since(began))
	})
}

func needs(least role, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if callerOf(r).Role < least {
			writeProblem(w, http.StatusForbidden, "your role may not do this")
			return
		}
		next(w, r)
	}
}
