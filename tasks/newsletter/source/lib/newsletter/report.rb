module Newsletter
  # How a campaign fared.
  class Report
    def initialize(campaign)
      @campaign = campaign
      @bounced, @arrived = campaign.deliveries.partition(&:bounced?)
    end

    def as_json
      {
        campaign_id: @campaign.id,
        recipients: recipients,
        arrived: @arrived.size,
        bounce_rate: recipients.zero? ? 0 : @bounced.size.fdiv(recipients).round(3),
        failures: @bounced.map { |delivery| failure(delivery) }
      }
    end

    private

    def recipients = @bounced.size + @arrived.size

    def failure(delivery)
      { message_id: delivery.message_id, permanent: delivery.bounce_kind == "hard", reason: delivery.bounce_detail }
    end
  end
end
