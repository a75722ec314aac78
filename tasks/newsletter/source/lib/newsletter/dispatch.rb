module Newsletter
  # Sends one campaign to the active subscribers of its list.
  class Dispatch
    def initialize(campaign)
      @campaign = campaign
    end

    def call
      raise Problem.new(:already_sent, "This campaign has been sent") unless campaign.draft?

      audience = campaign.list.audience
      raise Problem.new(:no_recipients, "The list has no active subscribers") if audience.empty?

      audience.each { |subscriber| mail(record(subscriber)) }
      campaign.status = "sent"
      campaign.sent_at = Clock.timestamp
      campaign
    end

    private

    attr_reader :campaign

    def record(subscriber)
      Store.deliveries.add(campaign_id: campaign.id, subscriber_id: subscriber.id,
                           message_id: message_id(subscriber), email: subscriber.email,
                           name: subscriber.name, status: "sent")
    end

    def mail(delivery)
      text = campaign.body.gsub("{name}") { delivery.name || "reader" }
      Mailer.deliver(to: delivery.email, subject: campaign.subject, text: text, message_id: delivery.message_id)
    end

    # The provider quotes this when it reports a bounce.
    def message_id(subscriber)
      format("msg_%08d%08d", campaign.id, subscriber.id)
    end
  end
end
