require "test_helper"

class CampaignsTest < ApiTest
  def test_a_new_campaign_is_the_first_draft
    submit "/campaigns", { list_id: 1, subject: "Slugs", body: "They are back." }

    assert_equal "Slugs", column("/campaigns?status=draft", "subject").first
  end

  def test_a_campaign_greets_each_active_subscriber
    post "/campaigns/3/send"

    assert_equal %w[Hana Bruno reader], mails.map { |mail| mail.text[/Hello (\w+)/, 1] }
  end

  def test_a_sent_campaign_is_not_sent_again
    post "/campaigns/2/send"

    assert_empty mails
  end

  def test_a_deleted_campaign_is_not_listed
    delete "/campaigns/6"

    refute_includes column("/campaigns", "id"), 6
  end

  def test_a_hard_bounce_unsubscribes
    post "/campaigns/4/send"
    submit "/bounces", { message_id: mails.last.message_id, kind: "hard", detail: "550 no such user" }

    assert_equal %w[active unsubscribed], column("/lists/2/subscribers", "status")
  end

  def test_the_report_counts_bounces
    assert_equal [4, 2, 0.5], read("/campaigns/2/report").values_at("recipients", "arrived", "bounce_rate")
  end
end
