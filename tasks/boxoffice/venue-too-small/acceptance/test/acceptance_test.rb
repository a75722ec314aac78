# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_a_show_stays_where_its_audience_fits
    api :patch, "/shows/1", { title: "Moved", venue_id: 4, price_cents: 100 }

    assert_operator last_response.status, :>=, 400
    assert_equal [1, "The Winter's Tale", 2400], api(:get, "/shows/1").values_at("venue_id", "title", "price_cents")
  end

  def test_an_exact_fit_is_allowed
    buy(2, 4)
    api :patch, "/shows/2", { venue_id: 4 }

    assert_equal 4, api(:get, "/shows/2")["venue_id"]
  end

  def test_refunded_seats_do_not_count
    api :post, "/orders/8/refund"
    api :patch, "/shows/1", { venue_id: 4 }

    assert_equal 4, api(:get, "/shows/1")["venue_id"]
  end
end
