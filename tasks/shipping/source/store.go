package main

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

var (
	ErrNotFound  = errors.New("no such parcel")
	ErrTooLate   = errors.New("the parcel is no longer waiting for collection")
	ErrCancelled = errors.New("the parcel was cancelled")
)

type Store struct {
	mu      sync.Mutex
	parcels []*Parcel
	events  []Event
}

func (s *Store) find(id string) (*Parcel, error) {
	for _, p := range s.parcels {
		if p.ID == id {
			return p, nil
		}
	}
	return nil, ErrNotFound
}

func (s *Store) Book(b booking, at time.Time) Parcel {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(s.parcels) + 1
	p := &Parcel{
		ID: fmt.Sprintf("p-%d", n), TrackingCode: fmt.Sprintf("TRK%06d", n*7919),
		Status: "booked", Service: b.Service, Sender: b.Sender, Recipient: b.Recipient,
		WeightGrams: b.WeightGrams, DeclaredValueCents: *b.DeclaredValueCents,
		PriceCents: b.price(), BookedAt: at,
	}
	s.parcels = append(s.parcels, p)
	return *p
}

func (s *Store) Parcel(id string) (Parcel, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.find(id)
	if err != nil {
		return Parcel{}, err
	}
	return *p, nil
}

func (s *Store) Parcels(keep func(Parcel) bool) []Parcel {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := []Parcel{}
	for _, p := range s.parcels {
		if keep(*p) {
			found = append(found, *p)
		}
	}
	return found
}

// Amend changes a parcel that the carrier has not collected yet.
func (s *Store) Amend(id string, change func(*Parcel)) (Parcel, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.find(id)
	if err != nil {
		return Parcel{}, err
	}
	if p.Status != "booked" {
		return Parcel{}, ErrTooLate
	}
	change(p)
	return *p, nil
}

func (s *Store) Record(id string, in scan) (Event, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.find(id)
	if err != nil {
		return Event{}, err
	}
	if p.Status == "cancelled" {
		return Event{}, ErrCancelled
	}
	e := Event{
		ID: len(s.events) + 1, ParcelID: id,
		Status: in.Status, Location: in.Location, OccurredAt: in.OccurredAt,
	}
	s.events = append(s.events, e)
	p.Status = e.Status
	return e, nil
}

// Events returns a parcel's scans in the order they came in.
func (s *Store) Events(id string) []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := []Event{}
	for _, e := range s.events {
		if e.ParcelID == id {
			found = append(found, e)
		}
	}
	return found
}
