// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

package main

import "testing"

func TestQuoteGivesThePriceAndBooksNothing(t *testing.T) {
	h := testServer()
	body := `{"service":"express","weight_grams":1500,"declared_value_cents":4000,` + bothEnds + `}`
	_, got := send(h, testKey, "POST", "/quotes", body)
	expect(t, got["price_cents"], 1190.0)
	_, parcels := send(h, testKey, "GET", "/parcels", "")
	expect(t, parcels["total"], 7.0)
}

func TestQuoteWithoutAValueIsUninsured(t *testing.T) {
	for _, value := range []string{``, `"declared_value_cents":null,`} {
		body := `{"service":"standard","weight_grams":900,` + value + bothEnds + `}`
		_, got := send(testServer(), testKey, "POST", "/quotes", body)
		expect(t, got["price_cents"], 530.0)
	}
}

func TestOverweightParcelGetsNoPrice(t *testing.T) {
	body := `{"service":"standard","weight_grams":45000,` + bothEnds + `}`
	_, got := send(testServer(), testKey, "POST", "/quotes", body)
	expect(t, got["price_cents"], nil)
}
