package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"
)

var (
	scanStatuses   = []string{"collected", "in_transit", "out_for_delivery", "delivered"}
	parcelStatuses = append([]string{"booked", "cancelled"}, scanStatuses...)
	countryCode    = regexp.MustCompile(`^[A-Z]{2}$`)
	baseCents      = map[string]int{"standard": 450, "express": 990}
)

type Address struct {
	Name     string `json:"name"`
	Street   string `json:"street"`
	City     string `json:"city"`
	Postcode string `json:"postcode"`
	Country  string `json:"country"`
}

type Parcel struct {
	ID                 string    `json:"id"`
	TrackingCode       string    `json:"tracking_code"`
	Status             string    `json:"status"`
	Service            string    `json:"service"`
	Sender             Address   `json:"sender"`
	Recipient          Address   `json:"recipient"`
	WeightGrams        int       `json:"weight_grams"`
	DeclaredValueCents int       `json:"declared_value_cents"`
	PriceCents         int       `json:"price_cents"`
	BookedAt           time.Time `json:"booked_at"`
}

// Event is one scan of a parcel's label.
type Event struct {
	ID         int       `json:"id"`
	ParcelID   string    `json:"-"`
	Status     string    `json:"status"`
	Location   string    `json:"location"`
	OccurredAt time.Time `json:"occurred_at"`
}

func checkText(field, value string, most int) error {
	if n := utf8.RuneCountInString(value); n < 1 || n > most {
		return fmt.Errorf("%s must have 1 to %d characters", field, most)
	}
	return nil
}

func (a Address) check() error {
	if !countryCode.MatchString(a.Country) {
		return errors.New("country must be two capital letters")
	}
	return errors.Join(
		checkText("name", a.Name, 60),
		checkText("street", a.Street, 80),
		checkText("city", a.City, 40),
		checkText("postcode", a.Postcode, 10),
	)
}

type booking struct {
	Service            string  `json:"service"`
	Sender             Address `json:"sender"`
	Recipient          Address `json:"recipient"`
	WeightGrams        int     `json:"weight_grams"`
	DeclaredValueCents *int    `json:"declared_value_cents"`
}

func (b *booking) check() error {
	if _, known := baseCents[b.Service]; !known {
		return errors.New("service must be standard or express")
	}
	if b.WeightGrams < 1 || b.WeightGrams > 30000 {
		return errors.New("weight_grams must be from 1 to 30000")
	}
	if v := b.DeclaredValueCents; v == nil || *v < 0 || *v > 500000 {
		return errors.New("declared_value_cents must be from 0 to 500000")
	}
	if err := b.Sender.check(); err != nil {
		return fmt.Errorf("sender: %w", err)
	}
	if err := b.Recipient.check(); err != nil {
		return fmt.Errorf("recipient: %w", err)
	}
	return nil
}

// price is the base rate and 80 cents a started kilo, doubled abroad, plus 1% for insurance.
func (b *booking) price() int {
	cents := baseCents[b.Service] + 80*((b.WeightGrams+999)/1000)
	if b.Sender.Country != b.Recipient.Country {
		cents *= 2
	}
	return cents + *b.DeclaredValueCents/100
}

type scan struct {
	Status     string    `json:"status"`
	Location   string    `json:"location"`
	OccurredAt time.Time `json:"occurred_at"`
}

func (s *scan) check() error {
	if !slices.Contains(scanStatuses, s.Status) {
		return fmt.Errorf("status must be one of %v", scanStatuses)
	}
	if s.OccurredAt.IsZero() {
		return errors.New("occurred_at is required")
	}
	return checkText("location", s.Location, 60)
}
