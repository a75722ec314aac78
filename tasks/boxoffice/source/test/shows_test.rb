require "test_helper"

class ShowsTest < ApiTest
  def test_the_programme_is_in_date_order
    assert_equal [5, 1, 2, 3, 4, 6], api(:get, "/shows")["items"].map { |show| show["id"] }
  end

  def test_the_programme_is_filtered_and_paged
    page = api :get, "/shows?status=on_sale&limit=2&offset=1"

    assert_equal [2, 3], page["items"].map { |show| show["id"] }
    assert_equal 5, page["total"]
  end

  def test_a_new_show_is_on_sale
    show = api :post, "/shows", { venue_id: 2, title: "Medea", date: "2031-06-01", price_cents: 2000 }

    assert_equal "on_sale", api(:get, "/shows/#{show['id']}")["status"]
  end

  def test_a_show_needs_a_known_venue
    answer = api :post, "/shows", { venue_id: 99, title: "Medea", date: "2031-06-01", price_cents: 2000 }

    assert_equal "venue_id", answer["field"]
  end

  def test_a_new_price_leaves_old_orders_alone
    api :patch, "/shows/1", { price_cents: 3000 }

    assert_equal 4800, api(:get, "/orders/1")["total_cents"]
    assert_equal 3000, buy(1, 1)["total_cents"]
  end

  def test_availability_leaves_out_refunded_seats
    assert_equal [7, 893], api(:get, "/shows/1/availability").values_at("sold", "left")
  end

  def test_cancelling_tells_the_buyers
    api :post, "/shows/4/cancel"

    told = outbox.select { |mail| mail.subject.start_with?("Cancelled") }.map(&:to)
    assert_equal %w[ines@example.com karl@example.net], told
  end

  def test_only_staff_cancel
    header "Authorization", nil
    api :post, "/shows/4/cancel"

    assert_equal 401, last_response.status
  end
end
