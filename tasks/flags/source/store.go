package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

var (
	ErrNotFound = errors.New("no such flag")
	ErrExists   = errors.New("a flag with this key exists")
)

type Flag struct {
	Key         string    `json:"key"`
	Description string    `json:"description,omitempty"`
	Enabled     bool      `json:"enabled"`
	Rules       []Rule    `json:"rules"`
	UpdatedAt   time.Time `json:"updated_at"`
	lastRuleID  int
}

// Rule shows a flag to a share of the users whose attribute has one of the values.
type Rule struct {
	ID        int      `json:"id"`
	Attribute string   `json:"attribute"`
	Values    []string `json:"values"`
	Percent   int      `json:"percent"`
}

type Store struct {
	mu    sync.RWMutex
	flags map[string]Flag
}

// NewStore returns a store with the demo flags.
func NewStore() *Store {
	s := &Store{flags: map[string]Flag{}}
	for _, f := range []Flag{
		{Key: "bulk-export", Description: "CSV export of all orders"},
		{Key: "dark-mode", Enabled: true, Rules: []Rule{{1, "plan", []string{"pro", "team"}, 100}}},
		{Key: "legacy-search"},
		{Key: "new-checkout", Description: "One-page checkout", Enabled: true, Rules: []Rule{
			{1, "country", []string{"NZ"}, 100},
			{2, "plan", []string{"free"}, 0},
		}},
		{Key: "saved-carts", Rules: []Rule{{1, "country", []string{"DE", "AT"}, 25}}},
		{Key: "voice-orders"},
	} {
		f.Rules = append([]Rule{}, f.Rules...)
		f.lastRuleID = len(f.Rules)
		f.UpdatedAt = time.Date(2025, 2, 17, 9, 30, 0, 0, time.UTC)
		s.flags[f.Key] = f
	}
	return s
}

// After returns the flags whose keys sort after the given one, in order.
func (s *Store) After(key string) []Flag {
	s.mu.RLock()
	defer s.mu.RUnlock()
	found := []Flag{}
	for _, f := range s.flags {
		if f.Key > key {
			found = append(found, f)
		}
	}
	slices.SortFunc(found, func(a, b Flag) int { return strings.Compare(a.Key, b.Key) })
	return found
}

func (s *Store) Get(key string) (Flag, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	f, ok := s.flags[key]
	if !ok {
		return Flag{}, ErrNotFound
	}
	return f, nil
}

func (s *Store) Create(key, description string) (Flag, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.flags[key]; taken {
		return Flag{}, ErrExists
	}
	s.flags[key] = Flag{Key: key, Description: description, Rules: []Rule{}, UpdatedAt: time.Now().UTC()}
	return s.flags[key], nil
}

// Update keeps what change does to a copy of the flag, unless it fails.
func (s *Store) Update(key string, change func(*Flag) error) (Flag, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f, ok := s.flags[key]
	if !ok {
		return Flag{}, ErrNotFound
	}
	f.Rules = slices.Clone(f.Rules)
	if err := change(&f); err != nil {
		return Flag{}, err
	}
	f.UpdatedAt = time.Now().UTC()
	s.flags[key] = f
	return f, nil
}

func (s *Store) Delete(key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	f, ok := s.flags[key]
	if !ok {
		return ErrNotFound
	}
	if f.Enabled {
		return fmt.Errorf("switch %s off first", key)
	}
	delete(s.flags, key)
	return nil
}
