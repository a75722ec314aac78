module Newsletter
  List = Struct.new(:id, :name, :description, keyword_init: true) do
    def subscribers = Store.subscribers.where(list_id: id)

    def audience = subscribers.select(&:active?)

    def as_json = to_h.merge(active_subscribers: audience.size)
  end

  Subscriber = Struct.new(:id, :list_id, :email, :name, :status, :subscribed_at, keyword_init: true) do
    def active? = status == "active"

    def as_json = to_h
  end

  Campaign = Struct.new(:id, :list_id, :subject, :body, :status, :sent_at, keyword_init: true) do
    def list = Store.lists.find(list_id)

    def deliveries = Store.deliveries.where(campaign_id: id)

    def draft? = status == "draft"

    def as_json = to_h.merge(recipients: deliveries.size)
  end

  # One mail of a campaign. It keeps the address and name that it went to, although the rows
  # brought over from the old system have neither.
  Delivery = Struct.new(:id, :campaign_id, :subscriber_id, :message_id, :email, :name,
                        :status, :bounce_kind, :bounce_detail, keyword_init: true) do
    def bounced? = status == "bounced"

    def as_json = to_h.except(:id, :campaign_id)
  end
end
