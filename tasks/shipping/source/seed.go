package main

import "time"

// NewStore returns a store with the demo parcels p-1 to p-7.
func NewStore() *Store {
	s := &Store{}
	at := func(hour int) time.Time { return time.Date(2025, 3, 3, hour, 0, 0, 0, time.UTC) }
	shop := Address{"Linden Ceramics", "Kade 12", "Utrecht", "3511 AB", "NL"}
	customers := []Address{
		{"Femke Bos", "Molenweg 4", "Zwolle", "8011 PK", "NL"},
		{"Jonas Keller", "Ahornweg 31", "Bremen", "28195", "DE"},
	}
	for i, grams := range []int{1200, 400, 5300, 800, 2500, 950, 14000} {
		value := 2500 * i
		service := []string{"standard", "standard", "express"}[i%3]
		s.Book(booking{service, shop, customers[i%2], grams, &value}, at(8))
	}
	s.Record("p-1", scan{"collected", "Utrecht", at(10)})
	s.Record("p-2", scan{"collected", "Utrecht", at(10)})
	s.Record("p-1", scan{"in_transit", "Amersfoort hub", at(13)})
	s.Record("p-1", scan{"delivered", "Zwolle", at(17)})
	s.Amend("p-7", func(p *Parcel) { p.Status = "cancelled" })
	return s
}
