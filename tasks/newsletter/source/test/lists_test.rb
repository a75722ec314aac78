require "test_helper"

class ListsTest < ApiTest
  def test_lists_count_their_active_subscribers
    assert_equal [3, 2, 2, 0], column("/lists", "active_subscribers")
  end

  def test_a_new_list_is_listed_last
    submit "/lists", { name: "Orchard" }

    assert_equal "Orchard", column("/lists", "name").last
  end

  def test_a_new_subscriber_is_welcomed
    submit "/lists/2/subscribers", { email: "nils@example.com" }

    assert_equal ["Welcome to Seed Swap"], mails.map(&:subject)
  end

  def test_an_address_is_on_a_list_once
    assert_equal "already_subscribed", submit("/lists/2/subscribers", { email: "Lotte@example.net" })["error"]
  end

  def test_throwaway_addresses_are_turned_away
    submit "/lists/4/subscribers", { email: "x@throwaway.example" }

    assert_empty column("/lists/4/subscribers", "id")
  end

  def test_a_subscriber_can_leave
    patch "/subscribers/7", JSON.generate({ status: "unsubscribed" })

    assert_equal %w[active unsubscribed], column("/lists/2/subscribers", "status")
  end

  def test_a_deleted_subscriber_is_off_the_list
    delete "/subscribers/7"

    assert_equal [6], column("/lists/2/subscribers", "id")
  end

  def test_the_key_is_needed
    header "X-Api-Key", "guess"
    get "/lists"

    assert_equal 401, last_response.status
  end
end
