module Newsletter
  module Campaigns
    module_function

    def find(id)
      Store.campaigns.find(id)
    end

    def newest_first(status: nil)
      Store.campaigns.all.select { |campaign| status.nil? || campaign.status == status }.sort_by(&:id).reverse
    end

    def draft(list_id:, subject:, body:)
      raise Problem.new(:invalid_request, "There is no such list", field: :list_id) unless Store.lists.find(list_id)

      Store.campaigns.add(list_id: list_id, subject: subject, body: body, status: "draft", sent_at: nil)
    end

    def delete(campaign)
      campaign.deliveries.each { |delivery| Store.deliveries.remove(delivery) }
      Store.campaigns.remove(campaign)
    end
  end
end
