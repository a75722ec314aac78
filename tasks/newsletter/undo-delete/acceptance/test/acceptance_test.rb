# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
require "test_helper"

class AcceptanceTest < ApiTest
  def test_a_deleted_campaign_is_not_listed
    delete "/campaigns/2"

    assert_equal [7, 6, 5, 4, 3, 1], column("/campaigns", "id")
    assert_equal 2, read("/campaigns?status=sent")["total"]
  end

  def test_a_deleted_draft_cannot_be_sent
    delete "/campaigns/3"
    post "/campaigns/3/send"

    assert_empty mails
  end

  def test_a_restored_campaign_is_as_it_was
    paths = %w[/campaigns /campaigns/2 /campaigns/2/deliveries /campaigns/2/report]
    before = paths.map { |path| read(path) }
    delete "/campaigns/2"
    Newsletter::Campaigns.restore(2)

    assert_equal before, paths.map { |path| read(path) }
  end

  def test_a_restored_draft_can_be_sent
    delete "/campaigns/3"
    Newsletter::Campaigns.restore(3)
    post "/campaigns/3/send"

    assert_equal 3, mails.size
  end
end
